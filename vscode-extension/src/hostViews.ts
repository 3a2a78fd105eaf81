import * as vscode from "vscode";
import { command, setContext } from "./commands";
import { hasHost, Host } from "./host";
import { objectNodes, problemNodes, sourceNodes, Tree } from "./hostTrees";
import { Page } from "./page";
import { uriOf } from "./places";
import type { KeptSource, TraceQuery } from "./protocol";
import type { Session } from "./session";

const PROGRAM_SCHEME = "cldb-program";

function registerTrace(host: Host, extension: vscode.Uri): vscode.Disposable[] {
  const page: Page = new Page(extension, "trace", {
    commands: ["cldb/trace"],
    request: (_, args) => host.trace(args as TraceQuery),
    ready: () => page.tell({ kind: "traceChanged" }),
  });
  return [
    vscode.window.registerWebviewViewProvider("cldb.trace", {
      resolveWebviewView: (view) => page.loadIn(view),
    }),
    host.onChange(() => page.tell({ kind: "traceChanged" })),
    command("showCall", (number: number) => {
      page.tellWhenReady({ kind: "showCall", number });
      return vscode.commands.executeCommand("cldb.trace.focus");
    }),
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
    session.onRun((run) => setContext("hasHost", hasHost(run))),
    ...registerTrace(host, extension),
    ...registerTrees(host),
    ...registerPrograms(session),
  ];
}
