import * as vscode from "vscode";
import { registerAdapter } from "./adapter";
import { registerBufferCommands } from "./bufferCommands";
import { registerChecks } from "./checks";
import { registerConfigurations } from "./configurations";
import { registerEditorValues } from "./editorValues";
import { registerFaults } from "./faults";
import { registerHostViews } from "./hostViews";
import { LoneKernels, registerKernels } from "./kernels";
import { registerLanguageServer } from "./languageServer";
import { registerPanels } from "./panels";
import { Session } from "./session";
import { StartFailures } from "./startFailures";
import { registerStopCommands } from "./stopCommands";
import { registerTerminalPath } from "./terminalPath";
import { Tool } from "./tool";
import { registerWelcome } from "./welcome";

export function activate(context: vscode.ExtensionContext): void {
  const tool = new Tool(context.extensionPath);
  const session = new Session();
  const failures = new StartFailures();
  const kernels = new LoneKernels(tool, failures);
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
    ...registerChecks(session),
    ...registerStopCommands(session),
    ...registerBufferCommands(session),
    ...registerPanels(session, context.extensionUri),
    ...registerHostViews(session, context.extensionUri),
  );
}
