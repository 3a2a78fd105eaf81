import * as vscode from "vscode";
import { folderOf } from "./places";
import type { Session } from "./session";
import type { StartFailures } from "./startFailures";
import type { Tool } from "./tool";

/** The body of the event `cldb/startFailed`. */
interface StartFailed {
  message: string;
  keepsRun: boolean;
}

function isConfigured({ name, workspaceFolder }: vscode.DebugSession): boolean {
  return vscode.workspace
    .getConfiguration("launch", workspaceFolder)
    .get<{ name?: string }[]>("configurations", [])
    .some((configuration) => configuration.name === name);
}

/** Starts `cldb dap` for each session, and shows why a run of it does not start. */
export function registerAdapter(
  tool: Tool,
  sessions: Session,
  failures: StartFailures,
): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory("cldb", {
      async createDebugAdapterDescriptor(session) {
        const { program, args, env } = await tool.commandLine("dap");
        return new vscode.DebugAdapterExecutable(program, args, { cwd: folderOf(session), env });
      },
    }),
    vscode.debug.registerDebugConfigurationProvider("cldb", {
      resolveDebugConfigurationWithSubstitutedVariables: (_, configuration) => ({
        ...configuration,
        failureEvents: true,
      }),
    }),
    sessions.onStartAsked(() => failures.withdraw()),
    sessions.onEvent(({ session, event, body }) => {
      if (event === "cldb/startFailed") {
        const { message, keepsRun } = body as StartFailed;
        failures.report({
          outcome: keepsRun ? "Not restarted, and the old run was kept" : "Not started",
          message,
          folder: folderOf(session),
          isConfigured: isConfigured(session),
        });
      }
    }),
  ];
}
