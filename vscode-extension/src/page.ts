import * as vscode from "vscode";
import { messageOf, showError } from "./commands";
import { openHostLine } from "./places";
import type { Command, Notice, PageMessage } from "./protocol";
import type { Session } from "./session";

export interface PageHost {
  /** The only requests that the page may make. */
  commands: Command[];
  request(command: Command, args: object): Promise<unknown>;
  /** The page has loaded, or loaded again, and knows nothing. */
  ready(): void;
}

/** The extension's end of a webview. The page builds itself, so no user's text is ever in HTML. */
export class Page {
  private view: vscode.WebviewPanel | vscode.WebviewView | undefined;
  /** A page that is hidden is thrown away, and loads afresh when it is shown. */
  private isReady = false;
  private held: Notice | undefined;
  /** Each load numbers its requests from the start, so it must get no answer to an earlier one. */
  private loads = 0;

  constructor(
    private readonly session: Session,
    private readonly extension: vscode.Uri,
    private readonly script: "map" | "buffer" | "trace" | "launches",
    private readonly host: PageHost,
  ) {}

  loadIn(view: vscode.WebviewPanel | vscode.WebviewView): void {
    const { webview } = view;
    const media = vscode.Uri.joinPath(this.extension, "media");
    const url = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
    const onVisibility: vscode.Event<unknown> =
      "onDidChangeVisibility" in view ? view.onDidChangeVisibility : view.onDidChangeViewState;
    this.view = view;
    onVisibility(() => (this.isReady &&= view.visible));
    view.onDidDispose(() => (this.isReady = false));
    webview.options = { enableScripts: true, localResourceRoots: [media] };
    webview.onDidReceiveMessage((message: PageMessage) => this.hear(message));
    webview.html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
<link rel="stylesheet" href="${url("style.css")}">
<body id="${this.script}"><script src="${url(`${this.script}.js`)}"></script></body>
</html>`;
  }

  /** Tells the page, if it is there to hear. */
  tell(notice: Notice): void {
    if (this.isReady) {
      void this.view?.webview.postMessage(notice);
    }
  }

  /** Tells the page now, or as soon as it has loaded. */
  tellWhenReady(notice: Notice): void {
    this.held = this.isReady ? undefined : notice;
    this.tell(notice);
  }

  private hear(message: PageMessage): void {
    if (message.kind === "ready") {
      this.isReady = true;
      this.loads++;
      this.host.ready();
      if (this.held) {
        this.tellWhenReady(this.held);
      }
    } else if (message.kind === "open") {
      openHostLine(message.line).then(undefined, showError);
    } else if (this.host.commands.includes(message.command)) {
      const load = this.loads;
      const answer = (outcome: { body: unknown } | { error: string }) =>
        load === this.loads && this.tell({ kind: "answer", id: message.id, ...outcome });
      const ask = () => this.host.request(message.command, message.args);
      (message.kind === "move" ? this.session.move(async () => void (await ask())) : ask()).then(
        (body) => answer({ body }),
        (error) => answer({ error: messageOf(error) }),
      );
    }
  }
}
