import * as vscode from "vscode";
import { command, setContext } from "./commands";
import type { EndedRun } from "./endedRun";
import { launchesIn } from "./keptPages";
import { Page } from "./page";
import type { LaunchQuery } from "./protocol";
import type { Session } from "./session";

const POLL_MS = 1000;
const NONE = { start: 0, rows: [], matching: 0 };

/** The Launches view. When the run has ended, it keeps the last of them. */
export function registerLaunches(
  session: Session,
  ended: EndedRun,
  extension: vscode.Uri,
): vscode.Disposable[] {
  const update = () => page.tell({ kind: "state", state: ended.state });
  const page: Page = new Page(session, extension, "launches", {
    commands: ["cldb/launches", "cldb/goTo"],
    request: async (name, args) =>
      name === "cldb/launches" && ended.state.phase === "ended"
        ? launchesIn(ended.remains?.launches ?? NONE, args as LaunchQuery)
        : session.request(name, args),
    ready: update,
  });
  const timer = setInterval(() => {
    if (ended.state.phase === "running") {
      page.tell({ kind: "changed" });
    }
  }, POLL_MS);
  return [
    { dispose: () => clearInterval(timer) },
    vscode.window.registerWebviewViewProvider("cldb.launchList", {
      resolveWebviewView: (view) => page.loadIn(view),
    }),
    session.onStop(
      () => session.current && setContext("hasLaunches", !session.current.configuration.noDebug),
    ),
    ended.onChange(update),
    command("launches", () => vscode.commands.executeCommand("cldb.launchList.focus")),
  ];
}
