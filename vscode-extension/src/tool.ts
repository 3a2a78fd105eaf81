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

type CommandLine = [program: string, ...args: string[]];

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
    const bundled = join(this.server, "bin", "cldb");
    if (own || existsSync(bundled)) {
      return [own || bundled, ...args];
    }
    const java = await findJava(settings.get("javaHome", ""));
    const lib = join(this.server, "lib");
    return [
      java,
      `@${join(lib, "jvm.options")}`,
      "-cp",
      join(lib, "cldb.jar"),
      "cldb.cli.Main",
      ...args,
    ];
  }

  async run(args: string[], cwd?: string): Promise<Outcome> {
    return execute(await this.commandLine(...args), cwd);
  }
}

function execute([program, ...args]: CommandLine, cwd?: string): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, maxBuffer: OUTPUT_LIMIT_BYTES }, (error, stdout, stderr) => {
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
    const outcome = await execute([java, "-fullversion"]).catch(() => undefined);
    if (Number(/version "(\d+)/.exec(outcome?.stderr ?? "")?.[1]) >= JAVA_VERSION) {
      return java;
    }
  }
  throw new Error(
    `the portable extension needs Java ${JAVA_VERSION} or later. Name its folder in the setting cldb.javaHome, or install the extension that has its own runtime.`,
  );
}
