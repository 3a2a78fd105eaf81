import * as vscode from "vscode";
import { command, showError } from "./commands";
import { Page } from "./page";
import type { Command, Notice } from "./protocol";
import type { Session } from "./session";
import type { VariableContext } from "./stopCommands";

/** A page beside the editor that follows the stop. There is at most one of each kind. */
class Panel implements vscode.Disposable {
  private shown: { panel: vscode.WebviewPanel; page: Page } | undefined;
  private subject: Notice | undefined;

  constructor(
    private readonly session: Session,
    private readonly extension: vscode.Uri,
    private readonly script: "map" | "buffer",
    private readonly title: string,
    private readonly commands: Command[],
  ) {}

  show(subject?: Notice): void {
    const wasVisible = this.shown?.panel.visible;
    this.shown ??= this.create();
    this.shown.panel.reveal();
    if (wasVisible && subject) {
      this.shown.page.tell(subject);
    } else {
      this.subject = subject;
    }
  }

  update(): void {
    this.shown?.page.tell({ kind: "launch", launch: this.session.launch });
  }

  dispose(): void {
    this.shown?.panel.dispose();
  }

  private create(): { panel: vscode.WebviewPanel; page: Page } {
    const panel = vscode.window.createWebviewPanel(
      `cldb.${this.script}`,
      this.title,
      vscode.ViewColumn.Beside,
    );
    panel.onDidDispose(() => (this.shown = undefined));
    const page: Page = new Page(panel, this.extension, this.script, {
      commands: this.commands,
      request: (name, args) => this.session.request(name, args),
      focus: (workItem) =>
        void this.session.console(`:focus ${workItem.map(Number).join(",")}`).catch(showError),
      ready: () => {
        if (this.subject) {
          page.tell(this.subject);
          this.subject = undefined;
        }
        this.update();
      },
    });
    return { panel, page };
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
      viewer.show({ kind: "showBuffer", name });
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
