import * as vscode from "vscode";
import { messageOf } from "./commands";
import type { Command, Notice, PageMessage } from "./protocol";

export interface PageHost {
  /** The only requests that the page may make. */
  commands: Command[];
  request(command: Command, args: object): Promise<unknown>;
  /** The page has loaded, or loaded again, and knows nothing. */
  ready(): void;
  focus?(workItem: number[]): void;
}

/** The extension's end of a webview. The page builds itself, so no user's text is ever in HTML. */
export class Page {
  private open = true;

  constructor(
    private readonly view: vscode.WebviewPanel | vscode.WebviewView,
    extension: vscode.Uri,
    script: "map" | "buffer" | "trace",
    private readonly host: PageHost,
  ) {
    const { webview } = view;
    const media = vscode.Uri.joinPath(extension, "media");
    const url = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
    webview.options = { enableScripts: true, localResourceRoots: [media] };
    webview.onDidReceiveMessage((message: PageMessage) => this.hear(message));
    view.onDidDispose(() => (this.open = false));
    webview.html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
<link rel="stylesheet" href="${url("style.css")}">
<body id="${script}"><script src="${url(`${script}.js`)}"></script></body>
</html>`;
  }

  /** A hidden page hears nothing; it loads afresh when it is shown. */
  tell(notice: Notice): void {
    if (this.open && this.view.visible) {
      void this.view.webview.postMessage(notice);
    }
  }

  private hear(message: PageMessage): void {
    if (message.kind === "ready") {
      this.host.ready();
    } else if (message.kind === "focus") {
      this.host.focus?.(message.workItem);
    } else if (this.host.commands.includes(message.command)) {
      this.host.request(message.command, message.args).then(
        (body) => this.tell({ kind: "answer", id: message.id, body }),
        (error) => this.tell({ kind: "answer", id: message.id, error: messageOf(error) }),
      );
    }
  }
}
