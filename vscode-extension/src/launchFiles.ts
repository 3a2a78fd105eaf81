import { parse } from "jsonc-parser";
import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, join, parse as parsePath, relative, resolve } from "node:path";
import * as vscode from "vscode";
import { readText } from "./files";

export const LAUNCH_FILE_SUFFIX = ".cldb.json";
const CAPTURE_FILE = "launch.json";
const CAPTURE_HEADING = /^\/\/ Launch (\d+) of kernel /;

export interface Kernel {
  source: vscode.Uri;
  name: string;
}

export interface LaunchFile {
  path: string;
  /** Undefined if it names none that exists. */
  source: string | undefined;
  kernel: string | undefined;
  buildOptions: string;
  /** In a capture, the launch's number in its run. */
  captured: string | undefined;
  /** Every text at its top level, under whatever name. */
  texts: string[];
}

export interface Capture extends LaunchFile {
  /** If not, the source has been edited since, or it is another one. */
  hasSameText: boolean;
}

function realPath(path: string): Promise<string | undefined> {
  return realpath(path).catch(() => undefined);
}

/** A file that is being typed may hold anything; running it is what reports its mistakes. */
async function read(path: string): Promise<LaunchFile> {
  const text = await readText(path);
  const attributes = (parse(text) ?? {}) as Record<string, unknown>;
  const { source, kernel, buildOptions } = attributes;
  const texts = (values: unknown[]) => values.filter((it) => typeof it === "string");
  return {
    path,
    source:
      typeof source === "string"
        ? await realPath(resolve(dirname(path), source.replaceAll("\\", "/")))
        : undefined,
    kernel: typeof kernel === "string" ? kernel : undefined,
    buildOptions: texts([buildOptions].flat()).join(" "),
    captured: CAPTURE_HEADING.exec(text)?.[1],
    texts: texts(Object.values(attributes)),
  };
}

async function readAll(...patterns: vscode.GlobPattern[]): Promise<LaunchFile[]> {
  const found = await Promise.all(patterns.map((pattern) => vscode.workspace.findFiles(pattern)));
  const paths = [...new Set(found.flat().map((uri) => uri.fsPath))];
  return Promise.all(paths.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).map(read));
}

/** The capture in whose folder a source or header lies. */
async function captureAround(path: string): Promise<LaunchFile[]> {
  const folder = dirname(path);
  const file = await read(join(folder, CAPTURE_FILE));
  return file.captured ? [file] : folder === path ? [] : captureAround(folder);
}

/** Those in the workspace or beside the source that name it, and those that name nothing. */
async function launchFilesNear(source: vscode.Uri): Promise<LaunchFile[]> {
  const wanted = (await realPath(source.fsPath)) ?? source.fsPath;
  const files = await readAll(
    new vscode.RelativePattern(dirname(source.fsPath), `*${LAUNCH_FILE_SUFFIX}`),
    `**/*${LAUNCH_FILE_SUFFIX}`,
  );
  return [
    ...(await captureAround(source.fsPath)),
    ...files.filter((file) => !file.source || relative(wanted, file.source) === ""),
  ];
}

/** Where a kernel's launch file goes. The second is for when another source has taken the first. */
function usualPaths({ source, name }: Kernel, folder: string): [string, string] {
  const path = (stem: string) => join(folder, stem + LAUNCH_FILE_SUFFIX);
  return [path(name), path(`${parsePath(source.fsPath).name}.${name}`)];
}

export function newLaunchFile(kernel: Kernel, folder: string): string {
  const [plain, qualified] = usualPaths(kernel, folder);
  return existsSync(plain) ? qualified : plain;
}

/**
 * A kernel's launch files. One with a misspelt name counts if it is evidently meant for the kernel,
 * so that its mistake is reported and it is not passed over.
 */
export async function launchFilesOf(kernel: Kernel, siblings: string[]): Promise<LaunchFile[]> {
  const { source, name } = kernel;
  const usual = usualPaths(kernel, dirname(source.fsPath));
  return (await launchFilesNear(source)).filter((file) => {
    const namesSource = file.texts.some((text) => basename(text) === basename(source.fsPath));
    const hasUsualName = usual.some((path) => relative(path, file.path) === "");
    if (file.kernel !== undefined && file.kernel !== name) {
      return (
        !siblings.includes(file.kernel) && (hasUsualName || (siblings.length === 1 && namesSource))
      );
    }
    const isBeside = relative(dirname(file.path), dirname(source.fsPath)) === "";
    const looksMeant = hasUsualName || (isBeside && (namesSource || file.kernel === name));
    return file.source !== undefined || looksMeant;
  });
}

/** The workspace's captures of a kernel of this name. */
export async function capturesOf({ source, name }: Kernel): Promise<Capture[]> {
  const text = await readText(source.fsPath);
  const captures = await readAll(`**/*-${name}/${CAPTURE_FILE}`);
  return Promise.all(
    captures
      .filter((file) => file.captured)
      .map(async (file) => ({
        ...file,
        hasSameText: (await readText(file.source ?? "")) === text,
      })),
  );
}

/** A source's build options as arguments of a command, and the folder their paths start from. */
export async function buildOptionsOf(
  source: vscode.Uri,
): Promise<{ options: string[]; cwd: string }> {
  const launchFile = (await launchFilesNear(source)).find(
    (file) => file.source && file.buildOptions !== "",
  );
  const text =
    launchFile?.buildOptions ??
    vscode.workspace.getConfiguration("cldb", source).get("buildOptions", "");
  return {
    options: text.trim() ? [text.trim()] : [],
    cwd: dirname(launchFile?.path ?? source.fsPath),
  };
}
