import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import { messageOf, showError } from "./commands";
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

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
};

/** What lies in no file, such as a macro from the build options, is shown at the source's start. */
function locationOf(
  { file, line, column, endColumn }: Finding,
  source: vscode.Uri,
): vscode.Location {
  return isAbsolute(file)
    ? new vscode.Location(
        vscode.Uri.file(file),
        new vscode.Range(line - 1, column - 1, line - 1, endColumn - 1),
      )
    : new vscode.Location(source, new vscode.Position(0, 0));
}

/** A note belongs to the error or warning before it. */
function toEntries(findings: Finding[], source: vscode.Uri): [vscode.Uri, vscode.Diagnostic[]][] {
  const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
  let notes: vscode.DiagnosticRelatedInformation[] = [];
  for (const finding of findings) {
    const { message, severity } = finding;
    const location = locationOf(finding, source);
    if (severity === "note") {
      notes.push({ location, message });
    } else {
      const diagnostic = new vscode.Diagnostic(location.range, message, SEVERITIES[severity]);
      diagnostic.source = "cldb";
      diagnostic.relatedInformation = notes = [];
      entries.push([location.uri, [diagnostic]]);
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
      collection.set(toEntries(findings, document.uri));
      collections.set(document.uri.toString(), collection);
    }
  };
  const check = (document: vscode.TextDocument) => {
    const isSource = document.languageId === "opencl" && document.uri.scheme === "file";
    if (isSource && vscode.workspace.isTrusted && !waiting.has(document)) {
      waiting.add(document);
      queue = queue.then(() => checkNow(document)).catch(showError);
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
