import { join, resolve } from "node:path";
import * as vscode from "vscode";
import { showAnswer } from "./bufferCommands";
import { command } from "./commands";
import { expressionRange } from "./editorValues";
import { folderOf, openBeside } from "./places";
import type { LaunchView } from "./protocol";
import type { Session } from "./session";

/** What VS Code passes to a command in the menu of the Variables view. */
export interface VariableContext {
  variable?: { name: string; evaluateName?: string };
}

function idOf(launch: LaunchView): string {
  return launch.workItem.slice(0, launch.globalSize.length).join(", ");
}

function statusItem(session: Session): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem(
    "cldb.workItem",
    vscode.StatusBarAlignment.Left,
    20,
  );
  item.name = "Focused Work-Item";
  item.command = "cldb.focus";
  const update = () => {
    const { launch } = session;
    if (launch) {
      item.text = `$(${launch.pinned ? "pinned" : "target"}) Work-item (${idOf(launch)})`;
      item.tooltip = `Launch ${launch.number} of ${launch.kernel}: ${launch.globalSize.join(" × ")} work-items in groups of ${launch.localSize.join(" × ")}. Click to focus another.`;
      item.show();
    } else if (session.stop || !session.current) {
      // It stays while the program runs, so that stepping does not make it flicker.
      item.hide();
    }
  };
  return [item, session.onStop(update)];
}

async function focus(session: Session, launch: LaunchView): Promise<void> {
  const bounds = launch.globalSize.map((size, i) => {
    const first = launch.offset[i] ?? 0;
    return `${first}..${first + size - 1}`;
  });
  const id = await vscode.window.showInputBox({
    title: "Focus Work-Item",
    prompt: `A global id in ${bounds.join(", ")}`,
    value: idOf(launch),
  });
  if (id) {
    await session.console(`:focus ${id}`);
  }
}

function expressionInEditor(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return undefined;
  }
  const range = editor.selection.isEmpty
    ? expressionRange(editor.document, editor.selection.active)
    : editor.selection;
  return range && editor.document.getText(range);
}

async function goBack(
  session: Session,
  line: string,
  title: string,
  context?: VariableContext,
): Promise<void> {
  const place =
    context?.variable?.evaluateName ??
    (await vscode.window.showInputBox({
      title,
      prompt: "A variable or an element, such as out[i]",
      value: expressionInEditor(),
    }));
  if (place) {
    await session.console(`${line} ${place}`);
  }
}

async function goToLaunch(session: Session): Promise<void> {
  const number = await vscode.window.showInputBox({
    title: "Go to Launch",
    prompt: "The number of a launch, past or future",
    value: session.launch ? String(session.launch.number) : "",
  });
  if (number) {
    await session.console(`:launch ${number}`);
  }
}

async function capture(session: Session): Promise<void> {
  const base = folderOf(session.current);
  const folder = await vscode.window.showInputBox({
    title: "Capture This Launch",
    prompt: "The folder to save it under",
    value: join(base, "cldb-captures"),
  });
  if (folder) {
    const { launchFile } = await session.request("cldb/capture", { folder: resolve(base, folder) });
    await openBeside(launchFile);
  }
}

/** The status bar's work-item, and the commands that move from a stop. */
export function registerStopCommands(session: Session): vscode.Disposable[] {
  return [
    ...statusItem(session),
    command("focus", () => session.launch && focus(session, session.launch)),
    command("nextGroup", () => session.console(":next-group")),
    command("nextLaunch", () => session.console(":next-launch")),
    command("endLaunch", () => session.console(":end-launch")),
    command("goToLaunch", () => goToLaunch(session)),
    command("launches", () => showAnswer(session, ":launches")),
    command("reload", () => session.console(":reload")),
    command("writer", (context?: VariableContext) =>
      goBack(session, ":writer", "Who Wrote This?", context),
    ),
    command("origin", (context?: VariableContext) =>
      goBack(session, ":origin", "Where Was This Made?", context),
    ),
    command("capture", () => capture(session)),
    command("pin", async () => {
      await session.request("cldb/pin", { pinned: !session.launch?.pinned });
      await session.refresh();
    }),
  ];
}
