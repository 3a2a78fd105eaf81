import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Tool } from "./tool";

/** Where a session's relative paths start. A configuration in the user's settings has no folder. */
export function folderOf(session: vscode.DebugSession | undefined): string {
  return (
    (session?.workspaceFolder ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? homedir()
  );
}

export function registerAdapter(tool: Tool): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory("cldb", {
      async createDebugAdapterDescriptor(session) {
        const [program, ...args] = await tool.commandLine("dap");
        return new vscode.DebugAdapterExecutable(program, args, {
          cwd: folderOf(session),
        });
      },
    }),
  ];
}
