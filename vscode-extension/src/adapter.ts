import * as vscode from "vscode";
import { folderOf } from "./places";
import type { Tool } from "./tool";

export function registerAdapter(tool: Tool): vscode.Disposable {
  return vscode.debug.registerDebugAdapterDescriptorFactory("cldb", {
    async createDebugAdapterDescriptor(session) {
      const { program, args, env } = await tool.commandLine("dap");
      return new vscode.DebugAdapterExecutable(program, args, { cwd: folderOf(session), env });
    },
  });
}
