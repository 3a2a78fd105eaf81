import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as vscode from "vscode";
import { asPlainText, showError } from "./commands";

/** An error that has no place starts with the command's name, which a file may have too. */
const PLACED = /^(?!cldb: error: )(.+?)(?::(\d+):(\d+))?: error: (.*)$/m;

/** A mistake that kept a run from starting, in a source or a launch file. */
interface Mistake {
  uri: vscode.Uri;
  diagnostic: vscode.Diagnostic;
}

function mistakeIn(output: string, folder: string): Mistake | undefined {
  const [, name, line = "1", column = "1", message = ""] = PLACED.exec(output) ?? [];
  if (!name || !existsSync(resolve(folder, name))) {
    return undefined;
  }
  const start = new vscode.Position(Math.max(Number(line) - 1, 0), Math.max(Number(column) - 1, 0));
  const diagnostic = new vscode.Diagnostic(new vscode.Range(start, start), message);
  diagnostic.source = "cldb";
  return { uri: vscode.Uri.file(resolve(folder, name)), diagnostic };
}

function placed({ uri, diagnostic }: Mistake): string {
  const line = diagnostic.range.start.line + 1;
  return `${vscode.workspace.asRelativePath(uri)}:${line}: ${diagnostic.message}`;
}

export interface Failure {
  /** What did not happen, as the start of a sentence. */
  outcome: string;
  /** In cldb's words. */
  message: string;
  /** What the paths in the message start from. */
  folder: string;
  /** Whether launch.json holds the configuration. */
  isConfigured?: boolean;
}

/** Tells why a run did not start, and keeps that in Problems until an edit or the next start. */
export class StartFailures implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection("cldb start");
  private latest: Mistake | undefined;
  /** Settles when the user has closed it. */
  private notice: Promise<void> | undefined;
  private readonly subscriptions = [
    this.problems,
    vscode.languages.onDidChangeDiagnostics(() => this.giveWay()),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && document.uri.fsPath === this.latest?.uri.fsPath) {
        this.clear();
      }
    }),
  ];

  report(failure: Failure): void {
    this.clear();
    const mistake = (this.latest = mistakeIn(failure.message, failure.folder));
    if (mistake) {
      this.problems.set(mistake.uri, [mistake.diagnostic]);
    }
    const notice = (this.notice = notify(failure, mistake).catch(showError));
    void notice.then(() => {
      if (this.notice === notice) {
        this.notice = undefined;
      }
    });
  }

  /** A notice with a button stays up for good, and would seem to speak of the new run. */
  withdraw(): void {
    this.clear();
    if (this.notice) {
      this.notice = undefined;
      void vscode.commands.executeCommand("notifications.hideToasts");
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private clear(): void {
    this.latest = undefined;
    this.problems.clear();
  }

  /** The language server finds most such mistakes too, once their file is open. */
  private giveWay(): void {
    const { uri, diagnostic } = this.latest ?? {};
    const isTheSame = ({ severity, range }: vscode.Diagnostic) =>
      severity === diagnostic?.severity && range.start.line === diagnostic.range.start.line;
    if (uri && vscode.languages.getDiagnostics(uri).filter(isTheSame).length > 1) {
      this.clear();
    }
  }
}

async function notify({ outcome, message, isConfigured }: Failure, mistake?: Mistake) {
  const cause = mistake ? placed(mistake) : message.replace(/^cldb: (error: )?/, "").trim();
  const actions = mistake ? ["Go to Error"] : isConfigured ? ["Open launch.json"] : [];
  if (await vscode.window.showErrorMessage(asPlainText(`${outcome}: ${cause}`), ...actions)) {
    await (mistake
      ? vscode.window.showTextDocument(mistake.uri, { selection: mistake.diagnostic.range })
      : vscode.commands.executeCommand("workbench.action.debug.configure"));
  }
}
