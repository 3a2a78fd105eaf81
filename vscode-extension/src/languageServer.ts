import * as vscode from "vscode";
import {
  LanguageClient,
  type LanguageClientOptions,
  type Middleware,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { messageOf, showError } from "./commands";
import { LAUNCH_FILE_SUFFIX } from "./launchFiles";
import type { Tool } from "./tool";

/** The server passes over a header that no kernel includes. */
const DOCUMENTS = [
  { scheme: "file", language: "opencl" },
  { scheme: "untitled", language: "opencl" },
  { scheme: "file", pattern: "**/*.{h,hpp,inc,inl}" },
  { scheme: "file", pattern: `**/*${LAUNCH_FILE_SUFFIX}` },
  { scheme: "file", pattern: "**/cldb-captures/*/launch.json" },
];

const SETTINGS = ["buildOptions", "checkOnSave", "javaHome", "path"].map((name) => `cldb.${name}`);

function buildOptionsIn(folder?: vscode.Uri): string {
  return vscode.workspace.getConfiguration("cldb", folder).get("buildOptions", "");
}

/** The schema already offers a launch file's fixed attributes, with their descriptions. */
function isFromTheProgram({ kind, detail }: vscode.CompletionItem): boolean {
  return kind !== vscode.CompletionItemKind.Property || detail !== undefined;
}

const MIDDLEWARE: Middleware = {
  handleDiagnostics(uri, diagnostics, next) {
    const wanted = vscode.workspace.getConfiguration("cldb", uri).get("checkOnSave", true);
    next(uri, wanted ? diagnostics : []);
  },
  async provideCompletionItem(document, position, context, token, next) {
    const list = await next(document, position, context, token);
    return list && "items" in list && document.fileName.endsWith(".json")
      ? list.items.filter(isFromTheProgram)
      : list;
  },
};

async function startClient(tool: Tool, log: vscode.OutputChannel): Promise<LanguageClient> {
  const { program, args, env } = await tool.commandLine("lsp");
  const folders = vscode.workspace.workspaceFolders ?? [];
  const options: LanguageClientOptions = {
    documentSelector: DOCUMENTS,
    initializationOptions: {
      buildOptions: buildOptionsIn(),
      folderBuildOptions: Object.fromEntries(
        folders.map(({ uri }) => [uri.toString(), buildOptionsIn(uri)]),
      ),
    },
    middleware: MIDDLEWARE,
    outputChannel: log,
    revealOutputChannelOn: RevealOutputChannelOn.Never,
  };
  const server = { command: program, args, options: { env: { ...process.env, ...env } } };
  const client = new LanguageClient("cldb", "cldb", server, options);
  await client.start();
  return client;
}

/** Runs `cldb lsp` from when a trusted workspace shows a file for it, and anew for new settings. */
export function registerLanguageServer(tool: Tool): vscode.Disposable[] {
  const log = vscode.window.createOutputChannel("cldb Language Server");
  let running: Promise<LanguageClient | undefined> | undefined;

  const stop = async () => {
    const stopping = running;
    running = undefined;
    await (await stopping)?.dispose();
  };
  const startIfNeeded = () => {
    const isNeeded = vscode.workspace.textDocuments.some(
      (document) => vscode.languages.match(DOCUMENTS, document) > 0,
    );
    if (isNeeded && vscode.workspace.isTrusted) {
      running ??= startClient(tool, log).catch((error: unknown) => {
        showError(`files are not checked as you type: ${messageOf(error)}`);
        return undefined;
      });
    }
  };
  const restart = () => void stop().catch(showError).then(startIfNeeded);

  startIfNeeded();
  return [
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(startIfNeeded),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration(
      (change) => SETTINGS.some((name) => change.affectsConfiguration(name)) && restart(),
    ),
    { dispose: () => void stop().finally(() => log.dispose()) },
  ];
}
