import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join, parse } from "node:path";
import * as vscode from "vscode";
import type { CommandLine, Tool } from "./tool";

/** A script named cldb, for a command that has another name. */
async function writeScript(folder: string, { program, args }: CommandLine): Promise<void> {
  const words = [program, ...args];
  await mkdir(folder, { recursive: true });
  if (process.platform === "win32") {
    const line = words.map((word) => `"${word.replaceAll("%", "%%")}"`).join(" ");
    await writeFile(join(folder, "cldb.cmd"), `@${line} %*\r\n`);
  } else {
    const line = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
    await writeFile(join(folder, "cldb"), `#!/bin/sh\nexec ${line} "$@"\n`, { mode: 0o755 });
  }
}

/** Puts the cldb that the extension uses at the end of the PATH of the editor's terminals. */
export function registerTerminalPath(
  tool: Tool,
  context: vscode.ExtensionContext,
): vscode.Disposable[] {
  const variables = context.environmentVariableCollection;
  variables.description = "Adds the cldb command to the PATH";

  const extend = async () => {
    const command = await tool.commandLine();
    if (parse(command.program).name !== "cldb") {
      const scripts = join((context.storageUri ?? context.globalStorageUri).fsPath, "bin");
      await writeScript(scripts, command);
      variables.append("PATH", delimiter + scripts);
    } else if (isAbsolute(command.program)) {
      variables.append("PATH", delimiter + dirname(command.program));
    } else {
      variables.clear();
    }
  };
  // Whatever needs the command next says why there is none.
  const update = () => void extend().catch(() => variables.clear());

  update();
  return [
    vscode.workspace.onDidGrantWorkspaceTrust(update),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("cldb") && update(),
    ),
  ];
}
