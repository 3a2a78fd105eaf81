import * as vscode from "vscode";
import type { Tool } from "./tool";

/** Starts `cldb dap` in the workspace folder, against which it resolves relative paths. */
export function registerAdapter(tool: Tool): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory("cldb", {
      async createDebugAdapterDescriptor(session) {
        const [program, ...args] = await tool.commandLine("dap");
        return new vscode.DebugAdapterExecutable(program, args, {
          cwd: session.workspaceFolder?.uri.fsPath,
        });
      },
    }),
  ];
}
