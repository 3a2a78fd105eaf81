import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as vscode from "vscode";
import { folderOf, uriOf } from "./places";
import type { Session } from "./session";

/** How a fault that does not stop the kernel is reported. */
const REPORT = /^(.+?):(\d+):(\d+): error: (.*) \[([a-z-]+)\]$/gm;

/** Keeps a run's faults in the Problems panel, once for each place, until the next run or an edit. */
export function registerFaults(session: Session): vscode.Disposable[] {
  const faults = vscode.languages.createDiagnosticCollection("cldb faults");

  const add = (uri: vscode.Uri, line: number, column: number, message: string, code: string) => {
    const start = new vscode.Position(Math.max(line - 1, 0), Math.max(column - 1, 0));
    const range = new vscode.Range(start, start);
    const others = (faults.get(uri) ?? []).filter(
      (old) => old.code !== code || !old.range.isEqual(range),
    );
    faults.set(uri, [
      ...others,
      { range, message, code, source: "cldb", severity: vscode.DiagnosticSeverity.Error },
    ]);
  };
  const addReported = (output: string, folder: string) => {
    for (const [, name = "", line, column, message = "", kind = ""] of output.matchAll(REPORT)) {
      const path = resolve(folder, name);
      // Text that a host made up has a name, but no file that the entry could open.
      if (existsSync(path)) {
        add(vscode.Uri.file(path), Number(line), Number(column), message, kind);
      }
    }
  };

  return [
    faults,
    session.onRun(() => faults.clear()),
    session.onStop((stop) => {
      if (stop?.fault) {
        const { source, line, column, message, kind } = stop.fault;
        add(uriOf(source, session.current), line, column, message, kind);
      }
    }),
    session.onEvent(({ session: from, event, body }) => {
      if (event === "output") {
        addReported((body as { output: string }).output, folderOf(from));
      }
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => faults.delete(uri)),
  ];
}
