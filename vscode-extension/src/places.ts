import { homedir } from "node:os";
import * as vscode from "vscode";
import type { HostLine, Source } from "./protocol";

/** Where a session's relative paths start. A configuration in the user's settings has no folder. */
export function folderOf(session: vscode.DebugSession | undefined): string {
  return (
    (session?.workspaceFolder ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? homedir()
  );
}

/** A source's file, or the document in which the session serves text that no file holds. */
export function uriOf(source: Source, session: vscode.DebugSession | undefined): vscode.Uri {
  return source.sourceReference || !source.path
    ? vscode.debug.asDebugSourceUri({ ...source, path: source.name }, session)
    : vscode.Uri.file(source.path);
}

export function openHostLine({ path = "", number }: HostLine): Thenable<unknown> {
  const selection = new vscode.Range(number - 1, 0, number - 1, 0);
  return vscode.window.showTextDocument(vscode.Uri.file(path), {
    selection,
    viewColumn: vscode.ViewColumn.One,
  });
}

export function openBeside(path: string, preserveFocus = false): Thenable<unknown> {
  return vscode.window.showTextDocument(vscode.Uri.file(path), {
    viewColumn: vscode.ViewColumn.Beside,
    preserveFocus,
  });
}
