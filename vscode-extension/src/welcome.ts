import { existsSync } from "node:fs";
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { command } from "./commands";
import type { Tool } from "./tool";

/** The walkthrough's commands. */
export function registerWelcome(tool: Tool, context: vscode.ExtensionContext): vscode.Disposable[] {
  const output = vscode.window.createOutputChannel("cldb doctor");
  return [
    output,
    command("doctor", async () => {
      const { stdout, stderr } = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "cldb doctor" },
        () => tool.run(["doctor"]),
      );
      output.replace(stdout + stderr);
      output.show();
    }),
    // A copy, so that its launch file is not written among the extension's own files.
    command("openExample", async () => {
      const folder = context.globalStorageUri.fsPath;
      const copy = join(folder, "example.cl");
      if (!existsSync(copy)) {
        await mkdir(folder, { recursive: true });
        await copyFile(context.asAbsolutePath("walkthrough/example.cl"), copy);
      }
      await vscode.window.showTextDocument(vscode.Uri.file(copy));
    }),
  ];
}
