import * as vscode from "vscode";
import { command } from "./commands";
import type { EndedRun } from "./endedRun";
import { Page } from "./page";
import type { Answer, BufferView, Layout } from "./protocol";
import type { Session } from "./session";
import type { VariableContext } from "./stopCommands";

/** A page beside the editor. There is at most one of each kind. */
class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    readonly page: Page,
    private readonly type: string,
    private readonly title: string,
    private readonly closed?: () => void,
  ) {}

  show(): void {
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel(
        this.type,
        this.title,
        vscode.ViewColumn.Beside,
      );
      this.panel.onDidDispose(() => {
        this.panel = undefined;
        this.closed?.();
      });
      this.page.loadIn(this.panel);
    }
    this.panel.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
  }
}

async function pickBuffer(buffers: BufferView[]): Promise<string | undefined> {
  if (buffers.length === 0) {
    throw new Error("this run has no buffers");
  }
  const choices = buffers.map(({ name, type, bytes, parameters = [] }) => ({
    label: name,
    description: [type, `${bytes} bytes`, ...parameters].join(", "),
  }));
  const options = { title: "Show Buffer or Image", matchOnDescription: true };
  return (choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, options))
    ?.label;
}

/** The work-item map, and the buffer and image viewer. */
export function registerPanels(
  session: Session,
  ended: EndedRun,
  extension: vscode.Uri,
): vscode.Disposable[] {
  const update = ({ page }: Panel) => page.tell({ kind: "state", state: ended.state });
  const mapPage = new Page(session, extension, "map", {
    commands: ["cldb/map", "cldb/goTo"],
    request: (name, args) =>
      session.request(name, name === "cldb/map" ? { ...args, frameId: session.frameId } : args),
    ready: () => update(map),
  });
  const viewerPage = new Page(session, extension, "buffer", {
    commands: [
      "cldb/buffers",
      "cldb/table",
      "cldb/plot",
      "cldb/picture",
      "cldb/writer",
      "cldb/goTo",
    ],
    request: (name, args) => {
      const { buffer } = args as Partial<Layout>;
      const { kernel, buffers = [] } = session.launch ?? {};
      if (buffer) {
        ended.setViewed(
          buffers.some((own) => own.name === buffer) ? `${kernel}.${buffer}` : buffer,
        );
      }
      return ended.request(name, args);
    },
    ready: () => update(viewer),
  });
  const map: Panel = new Panel(mapPage, "cldb.map", "Work-Item Map");
  const viewer: Panel = new Panel(viewerPage, "cldb.buffer", "Buffer Viewer", () =>
    ended.setViewed(undefined),
  );
  const showBuffer = async (wanted?: string) => {
    const { buffers } = (await ended.request("cldb/buffers", {})) as Answer<"cldb/buffers">;
    const name =
      buffers.find((buffer) => buffer.name === wanted)?.name ?? (await pickBuffer(buffers));
    if (name) {
      viewer.page.tellWhenReady({ kind: "showBuffer", name });
      viewer.show();
    }
  };
  return [
    map,
    viewer,
    ended.onChange(() => [map, viewer].forEach(update)),
    session.onEdit(() => [map, viewer].forEach(update)),
    session.onFrame(() => update(map)),
    command("showMap", () => map.show()),
    command("showBuffer", () => showBuffer()),
    command("showVariable", (context: VariableContext) => showBuffer(context.variable?.name)),
  ];
}
