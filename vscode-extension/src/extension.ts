import * as vscode from "vscode";
import { registerAdapter } from "./adapter";
import { registerBufferCommands } from "./bufferCommands";
import { registerChecks } from "./checks";
import { registerConfigurations } from "./configurations";
import { registerEditorValues } from "./editorValues";
import { EndedRun } from "./endedRun";
import { registerFaults } from "./faults";
import { registerHostViews } from "./hostViews";
import { LoneKernels, registerKernels } from "./kernels";
import { registerLanguageServer } from "./languageServer";
import { registerLaunches } from "./launches";
import { OriginView } from "./origin";
import { registerPanels } from "./panels";
import { registerProfiles } from "./profiles";
import { registerReload } from "./reload";
import { registerSavedFiles } from "./savedFiles";
import { Session } from "./session";
import { StartFailures } from "./startFailures";
import { registerStatusBar } from "./statusBar";
import { registerStopCommands } from "./stopCommands";
import { registerTerminalPath } from "./terminalPath";
import { Tool } from "./tool";
import { registerWelcome } from "./welcome";

export function activate(context: vscode.ExtensionContext): void {
  const tool = new Tool(context.extensionPath);
  const session = new Session();
  const failures = new StartFailures();
  const kernels = new LoneKernels(tool, failures);
  const ended = new EndedRun(session, tool, context);
  const origin = new OriginView(session);
  context.subscriptions.push(
    session,
    failures,
    ...registerAdapter(tool, session, failures),
    ...registerKernels(kernels),
    ...registerConfigurations(kernels),
    ...registerTerminalPath(tool, context),
    ...registerLanguageServer(tool),
    ...registerWelcome(tool, context),
    ...registerEditorValues(),
    ...registerFaults(session),
    ended,
    origin,
    registerChecks(session),
    registerProfiles(session),
    registerSavedFiles(session),
    ...registerStatusBar(session),
    ...registerReload(session),
    ...registerLaunches(session, ended, context.extensionUri),
    ...registerStopCommands(session, origin),
    ...registerBufferCommands(session),
    ...registerPanels(session, ended, context.extensionUri),
    ...registerHostViews(session, context.extensionUri),
  );
}
