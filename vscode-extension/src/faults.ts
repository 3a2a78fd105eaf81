import { resolve } from "node:path";
import * as vscode from "vscode";
import { folderOf } from "./adapter";
import type { Source } from "./protocol";
import type { Session } from "./session";

/** How a fault that does not stop the kernel is reported. */
const REPORT = /^(.+?):(\d+):(\d+): error: (.*) \[([a-z-]+)\]$/gm;

export function uriOf(source: Source, session: vscode.DebugSession | undefined): vscode.Uri {
  return source.sourceReference || !source.path
    ? vscode.debug.asDebugSourceUri({ ...source, path: source.name }, session)
    : vscode.Uri.file(source.path);
}

/** Keeps a run's faults in the Problems panel, once for each place, until the next run or an edit. */
export function registerFaults(session: Session): vscode.Disposable[] {
  const faults = vscode.languages.createDiagnosticCollection("cldb faults");

  const add = (uri: vscode.Uri, line: number, column: number, message: string, code: string) => {
    const range = new vscode.Range(line - 1, column - 1, line - 1, column - 1);
    const others = (faults.get(uri) ?? []).filter(
      (old) => old.code !== code || !old.range.isEqual(range),
    );
    faults.set(uri, [
      ...others,
      { range, message, code, source: "cldb", severity: vscode.DiagnosticSeverity.Error },
    ]);
  };

  return [
    faults,
    session.onStop((stop) => {
      if (stop?.fault) {
        const { source, line, column, message, kind } = stop.fault;
        add(uriOf(source, session.current), line, column, message, kind);
      }
    }),
    session.onEvent(({ session: from, event, body }) => {
      if (event === "initialized") {
        faults.clear();
      } else if (event === "output") {
        for (const [, path = "", line, column, message = "", kind = ""] of (
          body as { output: string }
        ).output.matchAll(REPORT)) {
          add(
            vscode.Uri.file(resolve(folderOf(from), path)),
            Number(line),
            Number(column),
            message,
            kind,
          );
        }
      }
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => faults.delete(uri)),
  ];
}
