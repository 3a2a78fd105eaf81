import { parse } from "jsonc-parser";
import { readFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import * as vscode from "vscode";

export const LAUNCH_FILE_SUFFIX = ".cldb.json";

export interface LaunchFile {
  path: string;
  kernel: string | undefined;
  buildOptions: string;
}

/** The launch files, in the workspace or beside it, that name this source. */
export async function launchFilesOf(source: vscode.Uri): Promise<LaunchFile[]> {
  const beside = new vscode.RelativePattern(dirname(source.fsPath), `*${LAUNCH_FILE_SUFFIX}`);
  const searches = [
    vscode.workspace.findFiles(beside),
    vscode.workspace.findFiles(`**/*${LAUNCH_FILE_SUFFIX}`),
  ];
  const paths = new Set((await Promise.all(searches)).flat().map((uri) => uri.fsPath));
  const found: LaunchFile[] = [];
  for (const path of [...paths].sort()) {
    const text = await readFile(path, "utf8").catch(() => "");
    const attributes = (parse(text) ?? {}) as Record<string, unknown>;
    const string = (name: string) =>
      typeof attributes[name] === "string" ? attributes[name] : undefined;
    const named = (string("source") ?? "").replaceAll("\\", "/");
    if (relative(source.fsPath, resolve(dirname(path), named)) === "") {
      const buildOptions = [attributes.buildOptions].flat().filter((it) => typeof it === "string");
      found.push({ path, kernel: string("kernel"), buildOptions: buildOptions.join(" ") });
    }
  }
  return found;
}

/** A source's build options as arguments of a command, and the folder their paths start from. */
export async function buildOptionsOf(
  source: vscode.Uri,
): Promise<{ options: string[]; cwd: string }> {
  const launchFile = (await launchFilesOf(source)).find((file) => file.buildOptions !== "");
  const text =
    launchFile?.buildOptions ??
    vscode.workspace.getConfiguration("cldb", source).get("buildOptions", "");
  return {
    options: text.trim() ? [text.trim()] : [],
    cwd: dirname(launchFile?.path ?? source.fsPath),
  };
}
