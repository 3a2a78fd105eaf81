import * as vscode from "vscode";

const ONE_LINE = 55;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A message in which VS Code finds no link, whatever the user's program put into it. */
export function asPlainText(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

/** Text in which the status bar, a lens or a quick pick finds no icon. */
export function asLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** VS Code cuts a notification to one line, unless it has a button. */
function inFull(message: string): [text: string, ...buttons: string[]] {
  const text = asPlainText(`cldb: ${message}`);
  return text.length > ONE_LINE ? [text, "OK"] : [text];
}

export function showAnswer(message: string): void {
  void vscode.window.showInformationMessage(...inFull(message));
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(...inFull(messageOf(error)));
}

/** Registers a command whose failure is shown in the server's own words. */
export function command<A extends unknown[]>(
  name: string,
  run: (...args: A) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`cldb.${name}`, async (...args: A) => {
    try {
      await run(...args);
    } catch (error) {
      showError(error);
    }
  });
}

export function setContext(name: string, value: boolean): void {
  void vscode.commands.executeCommand("setContext", `cldb.${name}`, value);
}
