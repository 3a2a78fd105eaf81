import { join } from "node:path";
import * as vscode from "vscode";
import { command, showAnswer } from "./commands";
import { folderOf } from "./places";
import type { Session } from "./session";
import type { VariableContext } from "./stopCommands";

async function chooseBuffer(title: string, context?: VariableContext): Promise<string | undefined> {
  return (
    context?.variable?.evaluateName ??
    (await vscode.window.showInputBox({
      title,
      prompt: "A pointer, an array or any buffer of the run, such as out, blur.out or buffer#3",
    }))
  );
}

/** Runs a console command, and brings its answer into view. */
export async function showInConsole(session: Session, line: string): Promise<void> {
  vscode.debug.activeDebugConsole.appendLine(`${line}\n${await session.console(line)}`);
  await vscode.commands.executeCommand("workbench.panel.repl.view.focus");
}

async function stats(session: Session, context?: VariableContext): Promise<void> {
  const buffer = await chooseBuffer("Buffer Statistics", context);
  if (buffer) {
    await showInConsole(session, `:stats ${buffer}`);
  }
}

async function find(session: Session, context?: VariableContext): Promise<void> {
  const start = context?.variable?.evaluateName ? `${context.variable.evaluateName}[i] ` : "";
  const condition = await vscode.window.showInputBox({
    title: "Find Elements",
    prompt: "A condition, such as isnan(out[i]) or out[i] != in[i]",
    value: start,
    valueSelection: [start.length, start.length],
  });
  if (condition) {
    await showInConsole(session, `:find ${condition}`);
  }
}

async function save(session: Session, context?: VariableContext): Promise<void> {
  const buffer = await chooseBuffer("Save Buffer", context);
  if (!buffer) {
    return;
  }
  const name = `${buffer.replace(/\W+/g, "_")}.npy`;
  const file = await vscode.window.showSaveDialog({
    title: "Save Buffer",
    defaultUri: vscode.Uri.file(join(folderOf(session.current), name)),
    filters: { NumPy: ["npy"] },
  });
  if (file) {
    showAnswer(await session.console(`:save ${buffer} "${file.fsPath}"`));
  }
}

/** The commands that take a whole buffer. */
export function registerBufferCommands(session: Session): vscode.Disposable[] {
  return [
    command("stats", (context?: VariableContext) => stats(session, context)),
    command("find", (context?: VariableContext) => find(session, context)),
    command("save", (context?: VariableContext) => save(session, context)),
  ];
}
