import * as vscode from "vscode";
import { command, showError } from "./commands";
import { Page } from "./page";
import type { Command } from "./protocol";
import type { Session } from "./session";
import type { VariableContext } from "./stopCommands";

/** A page beside the editor that follows the stop. There is at most one of each kind. */
class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  readonly page: Page;

  constructor(
    private readonly session: Session,
    extension: vscode.Uri,
    private readonly script: "map" | "buffer",
    private readonly title: string,
    commands: Command[],
  ) {
    this.page = new Page(extension, script, {
      commands,
      request: (name, args) => session.request(name, args),
      focus: (workItem) =>
        void session.console(`:focus ${workItem.map(Number).join(",")}`).catch(showError),
      ready: () => this.update(),
    });
  }

  show(): void {
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel(
        `cldb.${this.script}`,
        this.title,
        vscode.ViewColumn.Beside,
      );
      this.panel.onDidDispose(() => (this.panel = undefined));
      this.page.loadIn(this.panel);
    }
    this.panel.reveal();
  }

  update(): void {
    this.page.tell({ kind: "launch", launch: this.session.launch });
  }

  dispose(): void {
    this.panel?.dispose();
  }
}

async function pickBuffer(session: Session): Promise<string | undefined> {
  const buffers = session.launch?.buffers ?? [];
  if (buffers.length === 0) {
    throw new Error("this launch has no buffers");
  }
  const choices = buffers.map(({ name, type, bytes }) => ({
    label: name,
    description: `${type}, ${bytes} bytes`,
  }));
  return (
    choices.length === 1
      ? choices[0]
      : await vscode.window.showQuickPick(choices, { title: "Show Buffer or Image" })
  )?.label;
}

/** The work-item map, and the buffer and image viewer. */
export function registerPanels(session: Session, extension: vscode.Uri): vscode.Disposable[] {
  const map = new Panel(session, extension, "map", "Work-Item Map", ["cldb/map"]);
  const viewer = new Panel(session, extension, "buffer", "Buffer Viewer", [
    "cldb/table",
    "cldb/plot",
    "cldb/picture",
    "cldb/writer",
  ]);
  const showBuffer = async (wanted?: string) => {
    const name =
      session.launch?.buffers.find((buffer) => buffer.name === wanted)?.name ??
      (await pickBuffer(session));
    if (name) {
      viewer.page.tellWhenReady({ kind: "showBuffer", name });
      viewer.show();
    }
  };
  return [
    map,
    viewer,
    session.onStop(() => [map, viewer].forEach((panel) => panel.update())),
    command("showMap", () => map.show()),
    command("showBuffer", () => showBuffer()),
    command("showVariable", (context: VariableContext) => showBuffer(context.variable?.name)),
  ];
}
