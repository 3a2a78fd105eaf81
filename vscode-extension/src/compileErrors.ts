import * as vscode from "vscode";
import { messageOf } from "./commands";
import { buildOptionsOf, LAUNCH_FILE_SUFFIX } from "./launchFiles";
import type { Tool } from "./tool";

/** One entry of `cldb check --json`. */
interface Finding {
  file: string;
  line: number;
  column: number;
  endColumn: number;
  severity: "error" | "warning" | "note";
  message: string;
}

function locationOf({ file, line, column, endColumn }: Finding): vscode.Location {
  return new vscode.Location(
    vscode.Uri.file(file),
    new vscode.Range(line - 1, column - 1, line - 1, endColumn - 1),
  );
}

/** A note belongs to the error or warning before it. */
function toEntries(findings: Finding[]): [vscode.Uri, vscode.Diagnostic[]][] {
  const entries: [vscode.Uri, [vscode.Diagnostic]][] = [];
  for (const finding of findings) {
    const location = locationOf(finding);
    if (finding.severity === "note") {
      entries.at(-1)?.[1][0].relatedInformation?.push({ location, message: finding.message });
    } else {
      const severity =
        vscode.DiagnosticSeverity[finding.severity === "error" ? "Error" : "Warning"];
      entries.push([
        location.uri,
        [
          {
            range: location.range,
            message: finding.message,
            severity,
            source: "cldb",
            relatedInformation: [],
          },
        ],
      ]);
    }
  }
  return entries;
}

async function compile(tool: Tool, source: vscode.Uri): Promise<Finding[]> {
  try {
    const { options, cwd } = await buildOptionsOf(source);
    const { stdout, stderr } = await tool.run(["check", "--json", source.fsPath, ...options], cwd);
    if (stdout === "") {
      throw new Error(stderr.trim());
    }
    return (JSON.parse(stdout) as { diagnostics: Finding[] }).diagnostics;
  } catch (error) {
    const start = { file: source.fsPath, line: 1, column: 1, endColumn: 1 };
    return [
      { ...start, severity: "warning", message: `This file was not checked: ${messageOf(error)}` },
    ];
  }
}

/** Compiles OpenCL C files, one at a time, when they are opened or saved. */
export function registerCompileErrors(tool: Tool): vscode.Disposable[] {
  // A collection for each source, since two sources may both have errors in one header.
  const collections = new Map<string, vscode.DiagnosticCollection>();
  const waiting = new Set<vscode.TextDocument>();
  let queue = Promise.resolve();

  const forget = ({ uri }: vscode.TextDocument) => {
    collections.get(uri.toString())?.dispose();
    collections.delete(uri.toString());
  };
  const checkNow = async (document: vscode.TextDocument) => {
    waiting.delete(document);
    const wanted = vscode.workspace.getConfiguration("cldb", document).get("checkOnSave", true);
    const findings = wanted ? await compile(tool, document.uri) : [];
    forget(document);
    if (!document.isClosed) {
      const collection = vscode.languages.createDiagnosticCollection();
      collection.set(toEntries(findings));
      collections.set(document.uri.toString(), collection);
    }
  };
  const check = (document: vscode.TextDocument) => {
    const isSource = document.languageId === "opencl" && document.uri.scheme === "file";
    if (isSource && vscode.workspace.isTrusted && !waiting.has(document)) {
      waiting.add(document);
      queue = queue.then(() => checkNow(document));
    }
  };
  const checkVisible = () =>
    vscode.window.visibleTextEditors.forEach(({ document }) => check(document));

  checkVisible();
  return [
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.workspace.onDidCloseTextDocument(forget),
    vscode.workspace.onDidSaveTextDocument((document) => {
      check(document);
      if (document.fileName.endsWith(LAUNCH_FILE_SUFFIX) || /\.(?:cl)?h$/.test(document.fileName)) {
        checkVisible();
      }
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(checkVisible),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("cldb") && checkVisible(),
    ),
    { dispose: () => collections.forEach((collection) => collection.dispose()) },
  ];
}
