import * as vscode from "vscode";
import { command, setContext } from "./commands";
import { uriOf } from "./faults";
import { objectNodes, problemNodes, Tree } from "./hostTrees";
import { pageOf } from "./keptTrace";
import { Page } from "./page";
import type { HostEnded, HostView, TraceQuery } from "./protocol";
import type { Session } from "./session";

const POLL_MS = 1000;

function hasHost(session: vscode.DebugSession | undefined): boolean {
  return (
    session?.configuration.program !== undefined || session?.configuration.request === "attach"
  );
}

class TraceView implements vscode.WebviewViewProvider {
  private view: vscode.WebviewView | undefined;
  private page: Page | undefined;
  private wantedCall: number | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly query: (query: TraceQuery) => Promise<unknown>,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    this.page = new Page(view, this.extension, "trace", {
      commands: ["cldb/trace"],
      request: (_, args) => this.query(args as TraceQuery),
      ready: () => this.update(),
    });
  }

  update(): void {
    const number = this.wantedCall;
    this.wantedCall = undefined;
    this.page?.tell(number === undefined ? { kind: "traceChanged" } : { kind: "showCall", number });
  }

  async showCall(number: number): Promise<void> {
    this.wantedCall = number;
    if (this.view?.visible) {
      this.update();
    } else {
      await vscode.commands.executeCommand("cldb.trace.focus");
    }
  }
}

async function showProgram(session: Session, id: string): Promise<void> {
  const { source, text } = await session.request("cldb/programSource", { id });
  const opened = source
    ? vscode.workspace.openTextDocument(uriOf(source, session.current))
    : vscode.workspace.openTextDocument({ language: "opencl", content: text });
  await vscode.window.showTextDocument(await opened);
}

/** The Trace, API Problems and Objects views. They keep what a host left when it has ended. */
export function registerHostViews(session: Session, extension: vscode.Uri): vscode.Disposable[] {
  let ended: HostEnded | undefined;
  let asking = false;
  const problems = new Tree();
  const objects = new Tree();
  const problemsView = vscode.window.createTreeView("cldb.problems", {
    treeDataProvider: problems,
  });
  const objectsView = vscode.window.createTreeView("cldb.objects", {
    treeDataProvider: objects,
    showCollapseAll: true,
  });
  const trace = new TraceView(extension, async (query) =>
    ended ? pageOf(ended.trace, query) : session.request("cldb/trace", query),
  );

  const show = (host: HostView) => {
    problems.show(problemNodes(host.problems));
    objects.show(objectNodes(host.objects));
    problemsView.badge = {
      value: host.problems.length,
      tooltip: "Problems in the host's OpenCL calls",
    };
    trace.update();
  };
  const refresh = async () => {
    if (hasHost(session.current) && !ended && !asking) {
      asking = true;
      // The adapter may be ending; its last word then comes as an event.
      const host = await session.request("cldb/host", {}).catch(() => undefined);
      asking = false;
      if (host && !ended) {
        show(host);
      }
    }
  };
  const timer = setInterval(() => session.stop ?? void refresh(), POLL_MS);

  return [
    problemsView,
    objectsView,
    { dispose: () => clearInterval(timer) },
    vscode.window.registerWebviewViewProvider("cldb.trace", trace),
    command("showCall", (number: number) => trace.showCall(number)),
    command("showProgram", (id: string) => showProgram(session, id)),
    session.onStop((stop) => {
      if (stop) {
        ended = undefined;
        void refresh();
      }
    }),
    session.onEvent(({ session: from, event, body }) => {
      if (event === "initialized") {
        ended = undefined;
        setContext("hasHost", hasHost(from));
        show({ problems: [], objects: [] });
        void refresh();
      } else if (event === "cldb/hostEnded" && from.id === session.current?.id) {
        ended = body as HostEnded;
        show(ended);
      }
    }),
  ];
}
