import { parse } from "jsonc-parser";
import { readFile, realpath } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import * as vscode from "vscode";

export const LAUNCH_FILE_SUFFIX = ".cldb.json";

export interface LaunchFile {
  path: string;
  source: string;
  kernel: string | undefined;
  buildOptions: string;
}

function realPath(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** A file that is being typed may hold anything; running it is what reports its mistakes. */
async function read(path: string): Promise<LaunchFile> {
  const text = await readFile(path, "utf8").catch(() => "");
  const { source, kernel, buildOptions } = (parse(text) ?? {}) as Record<string, unknown>;
  const named = typeof source === "string" ? source.replaceAll("\\", "/") : "";
  return {
    path,
    source: await realPath(resolve(dirname(path), named)),
    kernel: typeof kernel === "string" ? kernel : undefined,
    buildOptions: [buildOptions]
      .flat()
      .filter((it) => typeof it === "string")
      .join(" "),
  };
}

/** The launch files, in the workspace or beside it, that name this source. */
export async function launchFilesOf(source: vscode.Uri): Promise<LaunchFile[]> {
  const beside = new vscode.RelativePattern(dirname(source.fsPath), `*${LAUNCH_FILE_SUFFIX}`);
  const searches = [
    vscode.workspace.findFiles(beside),
    vscode.workspace.findFiles(`**/*${LAUNCH_FILE_SUFFIX}`),
  ];
  const paths = new Set((await Promise.all(searches)).flat().map((uri) => uri.fsPath));
  const wanted = await realPath(source.fsPath);
  const files = await Promise.all([...paths].sort().map(read));
  return files.filter((file) => relative(wanted, file.source) === "");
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
