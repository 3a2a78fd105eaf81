import * as vscode from "vscode";
import { registerAdapter } from "./adapter";
import { registerBufferCommands } from "./bufferCommands";
import { registerChecks } from "./checks";
import { registerEditorValues } from "./editorValues";
import { registerFaults } from "./faults";
import { registerHostViews } from "./hostViews";
import { registerKernels } from "./kernels";
import { registerLanguageServer } from "./languageServer";
import { registerPanels } from "./panels";
import { Session } from "./session";
import { registerStopCommands } from "./stopCommands";
import { Tool } from "./tool";
import { registerWelcome } from "./welcome";

export function activate(context: vscode.ExtensionContext): void {
  const tool = new Tool(context.extensionPath);
  const session = new Session();
  context.subscriptions.push(
    session,
    registerAdapter(tool),
    ...registerKernels(tool),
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
