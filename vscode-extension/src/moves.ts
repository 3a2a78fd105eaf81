import * as vscode from "vscode";
import { asLabel, showAnswer } from "./commands";
import type { Arrival, Destination } from "./protocol";
import type { Session } from "./session";

const NOTE_MS = 10_000;

/** A move that is made shows in the editor, so only one that is not needs a notification. */
function tell(session: Session, { note, stayed }: Arrival): void {
  if (note && stayed) {
    showAnswer(note);
  } else if (note) {
    const lastLine = note.slice(note.lastIndexOf("\n") + 1);
    // It says "here", so it goes with its stop.
    const shown: vscode.Disposable = vscode.Disposable.from(
      vscode.window.setStatusBarMessage(asLabel(lastLine), NOTE_MS),
      session.onStop(() => void shown.dispose()),
    );
  }
}

/** Gives a console command that moves, and tells the user how it went. */
export async function moveBy(session: Session, line: string): Promise<void> {
  tell(session, await session.move(() => session.console(line)));
}

export async function goTo(session: Session, destination: Destination): Promise<void> {
  tell(session, await session.move(() => session.request("cldb/goTo", destination)));
}
