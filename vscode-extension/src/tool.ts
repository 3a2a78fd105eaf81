import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

const JAVA_VERSION = 25;
const OUTPUT_LIMIT_BYTES = 64 << 20;

export interface Outcome {
  exitCode: number;
  stdout: string;
  stderr: string;
}

const HOSTS_JAVA_OPTIONS = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

export interface CommandLine {
  program: string;
  args: string[];
  /** What is added to the editor's environment. */
  env?: Record<string, string>;
}

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new Error("nothing is compiled or run until you trust this workspace");
  }
}

/** The cldb command: the user's own, the bundled one, or the bundled jar on the user's Java. */
export class Tool {
  private readonly server: string;

  constructor(extensionPath: string) {
    this.server = join(extensionPath, "server");
  }

  async commandLine(...args: string[]): Promise<CommandLine> {
    requireTrust();
    const settings = vscode.workspace.getConfiguration("cldb");
    const own = settings.get("path", "");
    const bundled = join(this.server, "bin", process.platform === "win32" ? "cldb.exe" : "cldb");
    if (own || existsSync(bundled)) {
      return { program: own || bundled, args };
    }
    const java = await findJava(settings.get("javaHome", ""));
    const lib = join(this.server, "lib");
    const jvm = [`@${join(lib, "jvm.options")}`, "-cp", join(lib, "cldb.jar"), "cldb.cli.Main"];
    return { program: java, args: [...jvm, ...args], env: javaOptionsSetAside() };
  }

  async run(args: string[], cwd?: string): Promise<Outcome> {
    return execute(await this.commandLine(...args), cwd);
  }
}

/** Keeps what is meant for a Java host from cldb's JVM, as the bundled launcher does. */
function javaOptionsSetAside(): Record<string, string> {
  const env: Record<string, string> = {};
  for (const name of HOSTS_JAVA_OPTIONS) {
    const value = process.env[name];
    if (value) {
      env[name] = "";
      env[`CLDB_WAS_${name}`] = `=${value}`;
    }
  }
  return env;
}

function execute({ program, args, env }: CommandLine, cwd?: string): Promise<Outcome> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: OUTPUT_LIMIT_BYTES };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      if (error && typeof error.code !== "number") {
        reject(new Error(`cannot run ${program}: ${error.message}`));
      } else {
        resolve({ exitCode: Number(error?.code ?? 0), stdout, stderr });
      }
    });
  });
}

async function findJava(setting: string): Promise<string> {
  const homes = [setting, process.env.JAVA_HOME ?? ""].filter((home) => home !== "");
  for (const java of [...homes.map((home) => join(home, "bin", "java")), "java"]) {
    const question = { program: java, args: ["-fullversion"], env: javaOptionsSetAside() };
    const outcome = await execute(question).catch(() => undefined);
    if (Number(/version "(\d+)/.exec(outcome?.stderr ?? "")?.[1]) >= JAVA_VERSION) {
      return java;
    }
  }
  throw new Error(
    `this build of the extension has no Java of its own, and needs Java ${JAVA_VERSION} or later. Name its folder in the setting cldb.javaHome.`,
  );
}
