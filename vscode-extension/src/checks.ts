import * as vscode from "vscode";
import { command, setContext } from "./commands";
import type { Session } from "./session";

/** A line of what `:check` answers. */
const CHECK = /^(\S+) +(\S+) +(.*)$/gm;

async function chooseChecks(session: Session): Promise<void> {
  const checks = [...(await session.console(":check")).matchAll(CHECK)].map(
    ([, label = "", state, description]) => ({ label, description, picked: state !== "off" }),
  );
  const chosen = await vscode.window.showQuickPick(checks, {
    title: "Turn Checks On or Off",
    placeHolder: "A check that you turn on at a stop covers the current launch",
    canPickMany: true,
  });
  if (!chosen) {
    return;
  }
  for (const { label, picked } of checks) {
    const on = chosen.some((check) => check.label === label);
    if (on !== picked) {
      await tell(session, `:check ${label} ${on ? "on" : "off"}`);
    }
  }
}

async function tell(session: Session, line: string): Promise<void> {
  vscode.debug.activeDebugConsole.appendLine(await session.console(line));
}

/** The commands that silence a fault and choose the checks. */
export function registerChecks(session: Session): vscode.Disposable[] {
  return [
    command("ignore", () => tell(session, ":ignore")),
    command("check", () => chooseChecks(session)),
    session.onEvent(({ event, body }) => {
      if (event === "stopped") {
        setContext("stoppedAtFault", (body as { reason: string }).reason === "exception");
      }
    }),
    session.onStop((stop) => {
      if (!stop) {
        setContext("stoppedAtFault", false);
      }
    }),
  ];
}
