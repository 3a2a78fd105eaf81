import * as vscode from "vscode";
import { command, setContext } from "./commands";
import { hasHost, Host } from "./host";
import { type Node, objectNodes, problemNodes, sourceNodes, Tree } from "./hostTrees";
import { Page } from "./page";
import { openHostLine, uriOf } from "./places";
import type { KeptSource, TraceQuery } from "./protocol";
import type { Session } from "./session";

const PROGRAM_SCHEME = "cldb-program";

function registerTrace(session: Session, host: Host, extension: vscode.Uri): vscode.Disposable[] {
  const update = () =>
    page.tell(
      session.stop
        ? { kind: "state", state: { phase: "stopped", launch: session.launch } }
        : { kind: "changed" },
    );
  const page: Page = new Page(session, extension, "trace", {
    commands: ["cldb/trace", "cldb/launches"],
    request: (name, args) =>
      name === "cldb/trace" ? host.trace(args as TraceQuery) : session.request(name, args),
    ready: update,
  });
  const showCall = (number = 0) => {
    page.tellWhenReady({ kind: "showCall", number });
    return vscode.commands.executeCommand("cldb.trace.focus");
  };
  return [
    vscode.window.registerWebviewViewProvider("cldb.trace", {
      resolveWebviewView: (view) => page.loadIn(view),
    }),
    host.onChange(() => page.tell({ kind: "changed" })),
    session.onStop((stop) => stop && update()),
    command("showCall", showCall),
    command("showCreation", ({ call }: Node) => showCall(call)),
    command("showLine", ({ line }: Node) => line && openHostLine(line)),
  ];
}

function registerTrees(host: Host): vscode.Disposable[] {
  const problems = new Tree();
  const objects = new Tree();
  const problemsView = vscode.window.createTreeView("cldb.problems", {
    treeDataProvider: problems,
  });
  const objectsView = vscode.window.createTreeView("cldb.objects", {
    treeDataProvider: objects,
    showCollapseAll: true,
  });
  return [
    problemsView,
    objectsView,
    host.onChange((view) => {
      problems.show(problemNodes(view.problems));
      const isRunning = "objects" in view;
      objects.show(isRunning ? objectNodes(view.objects) : sourceNodes(view.sources));
      objectsView.description = isRunning ? "" : "The host has ended. It built these.";
      problemsView.badge = {
        value: view.problems.length,
        tooltip: "Problems in the host's OpenCL calls",
      };
    }),
  ];
}

/** Opens a program's source. Text that neither a file nor the adapter holds is shown read-only. */
function registerPrograms(session: Session): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const texts = new Map<string, string>();
  const keep = (name: string, text: string) => {
    const uri = vscode.Uri.from({ scheme: PROGRAM_SCHEME, path: `/${name}` });
    texts.set(uri.path, text);
    changed.fire(uri);
    return uri;
  };
  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(PROGRAM_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ path }) => texts.get(path),
    }),
    command("showSource", ({ name, path, text = "" }: KeptSource) =>
      vscode.window.showTextDocument(path ? vscode.Uri.file(path) : keep(name, text)),
    ),
    command("showProgram", async (id: string) => {
      const { source, text } = await session.request("cldb/programSource", { id });
      await vscode.window.showTextDocument(
        source ? uriOf(source, session.current) : keep(`${id}.cl`, text),
      );
    }),
  ];
}

/** The Trace, API Problems and Objects views. They keep what a host left when it has ended. */
export function registerHostViews(session: Session, extension: vscode.Uri): vscode.Disposable[] {
  const host = new Host(session);
  return [
    host,
    session.onStop(() => session.current && setContext("hasHost", hasHost(session.current))),
    ...registerTrace(session, host, extension),
    ...registerTrees(host),
    ...registerPrograms(session),
  ];
}
