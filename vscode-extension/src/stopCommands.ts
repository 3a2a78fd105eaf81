import { join, resolve } from "node:path";
import * as vscode from "vscode";
import { showInConsole } from "./bufferCommands";
import { command } from "./commands";
import { expressionRange } from "./editorValues";
import { moveBy } from "./moves";
import type { OriginView } from "./origin";
import { folderOf, openBeside } from "./places";
import type { Session } from "./session";
import { idOf } from "./statusBar";

/** What VS Code passes to a command in the menu of the Variables view. */
export interface VariableContext {
  variable?: { name: string; evaluateName?: string };
}

async function focus(session: Session): Promise<void> {
  const { launch } = session;
  if (!launch) {
    throw new Error("no work-item is stopped");
  }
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
    await moveBy(session, `:focus ${id}`);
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

async function chooseValue(title: string, context?: VariableContext): Promise<string | undefined> {
  return (
    context?.variable?.evaluateName ??
    (await vscode.window.showInputBox({
      title,
      prompt: "A variable or an element, such as out[i]",
      value: expressionInEditor(),
    }))
  );
}

/** A command about a value: that of its menu, or else one that the user types. */
function valueCommand(
  name: string,
  title: string,
  run: (value: string) => Promise<void>,
): vscode.Disposable {
  return command(name, async (context?: VariableContext) => {
    const value = await chooseValue(title, context);
    if (value) {
      await run(value);
    }
  });
}

async function goToLaunch(session: Session): Promise<void> {
  const number = await vscode.window.showInputBox({
    title: "Go to Launch",
    prompt: "The number of a launch, past or future",
    value: session.launch ? String(session.launch.number) : "",
  });
  if (number) {
    await moveBy(session, `:launch ${number}`);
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

/** The commands that move from a stop, or look around it. */
export function registerStopCommands(session: Session, origin: OriginView): vscode.Disposable[] {
  return [
    command("focus", () => focus(session)),
    command("nextGroup", () => moveBy(session, ":next-group")),
    command("nextLaunch", () => moveBy(session, ":next-launch")),
    command("endLaunch", () => moveBy(session, ":end-launch")),
    command("goToLaunch", () => goToLaunch(session)),
    valueCommand("across", "Show Across the Work-Group", (value) =>
      showInConsole(session, `:across ${value}`),
    ),
    valueCommand("writer", "Who Wrote This?", (value) => moveBy(session, `:writer ${value}`)),
    valueCommand("origin", "Where Was This Made?", async (value) => {
      await moveBy(session, `:origin ${value}`);
      if (session.stop?.atOrigin) {
        await origin.reveal();
      }
    }),
    command("capture", () => capture(session)),
    command("pin", async () => {
      await session.request("cldb/pin", { pinned: !session.launch?.pinned });
      await session.refresh();
    }),
  ];
}
