import { extname } from "node:path";
import * as vscode from "vscode";
import { asPlainText } from "./commands";
import type { Session } from "./session";

async function announce(file: vscode.Uri): Promise<void> {
  const message = asPlainText(`cldb: saved ${vscode.workspace.asRelativePath(file)}`);
  const isPicture = extname(file.fsPath).toLowerCase() === ".png";
  if (
    await vscode.window.showInformationMessage(message, isPicture ? "Open" : "Show in Explorer")
  ) {
    await (isPicture
      ? vscode.commands.executeCommand("vscode.open", file, vscode.ViewColumn.Beside)
      : vscode.commands.executeCommand("revealInExplorer", file));
  }
}

/** Names the files that a lone kernel's run has saved. */
export function registerSavedFiles(session: Session): vscode.Disposable {
  return session.onEvent(({ event, body }) => {
    if (event === "cldb/saved") {
      void announce(vscode.Uri.file((body as { path: string }).path));
    }
  });
}
