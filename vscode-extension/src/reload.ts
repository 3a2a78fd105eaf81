import { basename } from "node:path";
import * as vscode from "vscode";
import { asPlainText, command, showError } from "./commands";
import { moveBy } from "./moves";
import type { Session } from "./session";

const COMMANDS = { Reload: "cldb.reload", Restart: "workbench.action.debug.restart" };

/** The files that were saved during a run, and the status bar's note that it has their old code. */
class SavedEdits {
  readonly item = vscode.window.createStatusBarItem(
    "cldb.reload",
    vscode.StatusBarAlignment.Left,
    18,
  );
  private paths: string[] = [];

  constructor(private readonly session: Session) {
    this.item.name = "Edited Kernels";
    this.item.text = "$(refresh) Reload kernels";
    this.item.command = "cldb.reload";
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
  }

  add(path: string): void {
    this.paths = [...new Set([...this.paths, path])];
  }

  /** Those whose old code the stopped run has. */
  async review(): Promise<string[]> {
    if (!this.session.current) {
      this.paths = [];
    } else if (!this.session.stop) {
      return [];
    }
    const edited = [];
    for (const path of this.paths) {
      // It fails when the run has ended meanwhile.
      const answer = await this.session.request("cldb/edited", { path }).catch(() => undefined);
      if (answer?.edited) {
        edited.push(path);
      }
    }
    this.item.tooltip = `The run has the old code of ${edited.map((path) => basename(path)).join(", ")}.`;
    this.item[edited.length > 0 ? "show" : "hide"]();
    return edited;
  }
}

async function offerReload(session: Session, path: string): Promise<void> {
  const stopped = session.current;
  const news = asPlainText(`cldb: the run has the old code of ${basename(path)}.`);
  const choice = await (session.stop?.past
    ? vscode.window.showInformationMessage(
        `${news} A stop in the past cannot reload it.`,
        "Restart",
      )
    : vscode.window.showInformationMessage(`${news} Reload it?`, "Reload", "Restart"));
  if (!choice) {
    return;
  }
  if (session.current?.id !== stopped?.id) {
    throw new Error("that run has ended, or another is in view");
  }
  await vscode.commands.executeCommand(COMMANDS[choice]);
}

/** Brings edited kernels into a run, and offers to when one is saved at a stop. */
export function registerReload(session: Session): vscode.Disposable[] {
  const edits = new SavedEdits(session);
  return [
    edits.item,
    session.onStop(() => edits.review()),
    command("reload", async () => {
      await moveBy(session, ":reload");
      await edits.review();
    }),
    vscode.workspace.onDidSaveTextDocument(async ({ uri }) => {
      edits.add(uri.fsPath);
      if ((await edits.review()).includes(uri.fsPath)) {
        await offerReload(session, uri.fsPath).catch(showError);
      }
    }),
  ];
}
