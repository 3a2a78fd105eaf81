/** Finds a folder's host programs by their looks. Nothing is run. */
import { createReadStream, type Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { readText } from "./files";

const MAX_FOLDERS = 500;
const MAX_PROGRAMS = 200;
/** A program's imports and constants come before its debug information. */
const SEARCHED_BYTES = 32 << 20;
const PASSED_OVER = /^(\..*|node_modules|CMakeFiles|_deps|deps|incremental|site-packages|venv)$/;
const PROGRAM_START = /^(.ELF|MZ)/;
const OPENCL_IMPORT = /libOpenCL\.so|OpenCL\.dll|clGetPlatformIDs/;
const PYTHON_IMPORT = /^\s*(import|from)\s+pyopencl\b/m;

export interface Hosts {
  /** The newest first. */
  programs: string[];
  scripts: string[];
  cmakeTargets: string[];
  /** The folders in which CMake has been run. */
  cmakeBuilds: string[];
}

function entriesOf(folder: string): Promise<Dirent[]> {
  return readdir(folder, { withFileTypes: true }).catch(() => []);
}

/** The nearest to the root first. */
async function filesUnder(root: string): Promise<string[]> {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of await entriesOf(folder)) {
      if (entry.isFile()) {
        files.push(join(folder, entry.name));
      } else if (
        entry.isDirectory() &&
        !PASSED_OVER.test(entry.name) &&
        folders.length < MAX_FOLDERS
      ) {
        folders.push(join(folder, entry.name));
      }
    }
  }
  return files;
}

async function callsOpenCl(program: string): Promise<boolean> {
  let text = "";
  const options = { encoding: "latin1", end: SEARCHED_BYTES, highWaterMark: 1 << 18 } as const;
  for await (const piece of createReadStream(program, options) as AsyncIterable<string>) {
    if (text === "" && !PROGRAM_START.test(piece)) {
      return false;
    }
    text = text.slice(-OPENCL_IMPORT.source.length) + piece;
    if (OPENCL_IMPORT.test(text)) {
      return true;
    }
  }
  return false;
}

async function programsAmong(files: string[]): Promise<string[]> {
  const candidates = await Promise.all(
    files
      .filter((path) => !/\.(so(\.\d+)*|dll|o|a|c|cl|cpp|h|hpp|py)$/.test(path))
      .map(async (path) => ({ path, status: await stat(path).catch(() => undefined) })),
  );
  const runnable = candidates
    .filter(({ path, status }) =>
      process.platform === "win32" ? extname(path) === ".exe" : (status?.mode ?? 0) & 0o111,
    )
    .sort((a, b) => (b.status?.mtimeMs ?? 0) - (a.status?.mtimeMs ?? 0))
    .slice(0, MAX_PROGRAMS);
  return keep(
    runnable.map(({ path }) => path),
    (path) => callsOpenCl(path).catch(() => false),
  );
}

async function keep(paths: string[], test: (path: string) => Promise<boolean>): Promise<string[]> {
  const kept: string[] = [];
  for (const path of paths) {
    if (await test(path)) {
      kept.push(path);
    }
  }
  return kept;
}

/** The executables that a CMakeLists.txt names, plainly or after its project. */
function cmakeTargetsIn(text: string): string[] {
  const code = text.replace(/#.*/g, "");
  const project = /\bproject\s*\(\s*"?([\w.+-]+)/i.exec(code)?.[1] ?? "$";
  return [...code.matchAll(/\badd_executable\s*\(\s*"?([^\s")]+)"?(\s+(?:IMPORTED|ALIAS)\b)?/gi)]
    .filter(([, , foreign]) => !foreign)
    .map(([, name = ""]) => name.replace("${PROJECT_NAME}", project))
    .filter((name) => /^[\w.+-]+$/.test(name));
}

export async function findHosts(root: string): Promise<Hosts> {
  const files = await filesUnder(root);
  const named = (name: string) => files.filter((path) => basename(path) === name);
  const lists = files.includes(join(root, "CMakeLists.txt"))
    ? await Promise.all(named("CMakeLists.txt").map(readText))
    : [];
  return {
    programs: await programsAmong(files),
    scripts: await keep(
      files.filter((path) => extname(path) === ".py"),
      async (path) => PYTHON_IMPORT.test(await readText(path)),
    ),
    cmakeTargets: lists.some((text) => /opencl/i.test(text))
      ? [...new Set(lists.flatMap(cmakeTargetsIn))]
      : [],
    cmakeBuilds: named("CMakeCache.txt").map(dirname),
  };
}

/** Hosts open their kernels by relative paths, and some builds put copies beside the program. */
export async function workingFolderOf(program: string, root: string): Promise<string> {
  const beside = await entriesOf(dirname(program));
  return beside.some(({ name }) => extname(name) === ".cl") ? dirname(program) : root;
}
