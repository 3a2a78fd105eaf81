import * as vscode from "vscode";
import { command, showAnswer } from "./commands";
import type { Session } from "./session";

async function chooseChecks(session: Session): Promise<void> {
  const checks = (await session.request("cldb/checks", {})).checks.map(
    ({ kind, state, description }) => ({
      label: kind,
      description: state === "on" || state === "off" ? description : `(${state}) ${description}`,
      // One that only runs in spots is ticked to run everywhere.
      picked: state === "on" || state === "reported",
    }),
  );
  const chosen = await vscode.window.showQuickPick(checks, {
    title: "Turn Checks On or Off",
    placeHolder: "A check that you turn on at a stop covers the current launch",
    canPickMany: true,
  });
  if (!chosen) {
    return;
  }
  const answers = [];
  for (const check of checks.filter((check) => chosen.includes(check) !== check.picked)) {
    answers.push(await session.console(`:check ${check.label} ${check.picked ? "off" : "on"}`));
  }
  showAnswer(answers.join(", ") || "the checks stay as they were");
}

export function registerChecks(session: Session): vscode.Disposable {
  return command("check", () => chooseChecks(session));
}
