import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import * as vscode from "vscode";
import { readText } from "./files";
import { findHosts, workingFolderOf } from "./hostSearch";

/** Where CMake's file API takes questions and leaves answers, below a build folder. */
const API = join(".cmake", "api", "v1");

interface Index {
  objects: { kind: string; jsonFile: string }[];
}

interface CodeModel {
  configurations: { name: string; targets: { name: string; jsonFile: string }[] }[];
}

interface Target {
  artifacts?: { path: string }[];
}

/** The folder in which the user's project has been configured, or else `build`. */
async function buildFolderOf(root: string): Promise<string> {
  for (const build of (await findHosts(root)).cmakeBuilds) {
    const cache = await readText(join(build, "CMakeCache.txt"));
    const home = /^CMAKE_HOME_DIRECTORY:\w+=(.*)$/m.exec(cache)?.[1];
    if (home && relative(home, root) === "") {
      return build;
    }
  }
  return join(root, "build");
}

function cmakeTask(folder: vscode.WorkspaceFolder, name: string, args: string[]): vscode.Task {
  const execution = new vscode.ProcessExecution("cmake", args, { cwd: folder.uri.fsPath });
  const matchers = [process.platform === "win32" ? "$msCompile" : "$cldb"];
  const task = new vscode.Task({ type: "cldb", name }, folder, name, "cldb", execution, matchers);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  return task;
}

/** Runs a task in the terminal, and tells whether it has succeeded. */
async function succeeds(task: vscode.Task): Promise<boolean> {
  const listeners: vscode.Disposable[] = [];
  const isMine = ({ execution }: vscode.TaskEndEvent) =>
    execution.task.source === task.source && execution.task.name === task.name;
  const ended = new Promise<boolean>((settle) =>
    listeners.push(
      vscode.tasks.onDidEndTaskProcess((end) => isMine(end) && settle(end.exitCode === 0)),
      vscode.tasks.onDidEndTask((end) => isMine(end) && settle(false)),
    ),
  );
  try {
    await vscode.tasks.executeTask(task);
    return await ended;
  } finally {
    vscode.Disposable.from(...listeners).dispose();
  }
}

/** What CMake has last said that a target's file is, and in which of its configurations. */
async function artifactOf(build: string, name: string) {
  const replies = join(build, API, "reply");
  const read = async <T>(file: string | undefined) =>
    file ? (JSON.parse(await readFile(join(replies, file), "utf8")) as T) : undefined;
  const files = await readdir(replies).catch(() => []);
  const index = await read<Index>(files.sort().findLast((file) => file.startsWith("index-")));
  const model = await read<CodeModel>(
    index?.objects.find(({ kind }) => kind === "codemodel")?.jsonFile,
  );
  const all = model?.configurations ?? [];
  const configuration = all.find((it) => it.name === "Debug") ?? all[0];
  const target = await read<Target>(
    configuration?.targets.find((it) => it.name === name)?.jsonFile,
  );
  const path = target?.artifacts?.[0]?.path;
  return path ? { program: resolve(build, path), type: configuration?.name } : undefined;
}

async function configure(folder: vscode.WorkspaceFolder, build: string): Promise<void> {
  const questions = join(build, API, "query", "client-cldb");
  await mkdir(questions, { recursive: true });
  await writeFile(join(questions, "codemodel-v2"), "");
  const type = existsSync(join(build, "CMakeCache.txt")) ? [] : ["-DCMAKE_BUILD_TYPE=Debug"];
  if (!(await succeeds(cmakeTask(folder, "configure", ["-S", ".", "-B", build, ...type])))) {
    throw new Error("CMake could not configure the project; the terminal says why");
  }
}

/** Turns a configuration's `cmakeTarget` into a program, and a task that builds it for each run. */
export class CmakeTargets implements vscode.TaskProvider {
  private readonly builds = new Map<string, vscode.Task>();

  async attributesOf(target: string, folder: vscode.WorkspaceFolder): Promise<object> {
    const build = await buildFolderOf(folder.uri.fsPath);
    if (!(await artifactOf(build, target))) {
      await configure(folder, build);
    }
    const { program, type } = (await artifactOf(build, target)) ?? {};
    if (!program) {
      throw new Error(`the CMake project has no program '${target}'`);
    }
    const args = ["--build", build, "--target", target, ...(type ? ["--config", type] : [])];
    const task = cmakeTask(folder, `build ${target}`, args);
    this.builds.set(program, task);
    return {
      program,
      cwd: await workingFolderOf(program, folder.uri.fsPath),
      preLaunchTask: `${task.source}: ${task.name}`,
    };
  }

  provideTasks(): vscode.Task[] {
    return [...this.builds.values()];
  }

  resolveTask(): undefined {
    return undefined;
  }
}
