import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { asLabel, command, showAnswer } from "./commands";
import { moveBy } from "./moves";
import { folderOf, uriOf } from "./places";
import type { Fault, PlacedMessage } from "./protocol";
import type { Session } from "./session";

/** A line of the log of a host's build, which comes only as text. */
const BUILD_ERROR = /^(.+?):(\d+):(\d+): error: (.*) \[([a-z-]+)\]$/gm;

const FIRST_REMINDER_MS = 500;
const LAST_REMINDER_MS = 16_000;

function locationOf(place: PlacedMessage, from: vscode.DebugSession | undefined): vscode.Location {
  const start = new vscode.Position(Math.max(place.line - 1, 0), Math.max(place.column - 1, 0));
  return new vscode.Location(uriOf(place.source, from), start);
}

/** A run's faults in the Problems panel, once for each kind and place. */
class FaultList {
  readonly entries = vscode.languages.createDiagnosticCollection();

  constructor(private readonly run: vscode.DebugSession) {}

  add(fault: Fault): void {
    const { uri, range } = locationOf(fault, this.run);
    const entry = new vscode.Diagnostic(range, fault.message);
    entry.code = fault.kind;
    entry.source = "cldb";
    if (fault.related) {
      entry.relatedInformation = [
        { location: locationOf(fault.related, this.run), message: fault.related.message },
      ];
    }
    this.keepOthers(uri, ({ code, range: at }) => code === fault.kind && at.isEqual(range), entry);
  }

  /** Leaves out one that the language server or an earlier stop has listed. */
  addIfMissing(fault: Fault): void {
    const { uri, range } = locationOf(fault, this.run);
    const isListed = vscode.languages
      .getDiagnostics(uri)
      .some((old) => old.code === fault.kind && old.range.start.line === range.start.line);
    if (!isListed) {
      this.add(fault);
    }
  }

  /** To ignore a fault is to silence its kind on the whole line. */
  ignore(fault: Fault): void {
    const { uri, range } = locationOf(fault, this.run);
    this.keepOthers(uri, (old) => old.code === fault.kind && old.range.end.line === range.end.line);
  }

  addBuildErrors(log: string): void {
    for (const [, name = "", line, column, message = "", kind = ""] of log.matchAll(BUILD_ERROR)) {
      const source = { name, path: resolve(folderOf(this.run), name) };
      // Text that a host made up has a name, but no file that the entry could open.
      if (existsSync(source.path)) {
        this.addIfMissing({ kind, message, source, line: Number(line), column: Number(column) });
      }
    }
  }

  private keepOthers(
    uri: vscode.Uri,
    goes: (old: vscode.Diagnostic) => boolean,
    ...more: vscode.Diagnostic[]
  ): void {
    this.entries.set(uri, [...(this.entries.get(uri) ?? []).filter((old) => !goes(old)), ...more]);
  }
}

/** What can be done about the fault that the kernel is stopped at, as links above its line. */
class FaultLenses implements vscode.CodeLensProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  private reminder: NodeJS.Timeout | undefined;
  readonly onDidChangeCodeLenses = this.changed.event;
  ignored: Fault | undefined;

  constructor(private readonly session: Session) {}

  /**
   * VS Code forgets a change when the editor loses the keyboard, as it does to a fault's own
   * message. So it is told again, ever less often, until it asks.
   */
  announce(delayMs = FIRST_REMINDER_MS): void {
    clearTimeout(this.reminder);
    this.changed.fire();
    if (this.session.stop?.fault && delayMs <= LAST_REMINDER_MS) {
      this.reminder = setTimeout(() => this.announce(delayMs * 2), delayMs);
    }
  }

  /** The same stop may be described again. */
  isIgnored(fault: Fault): boolean {
    return isDeepStrictEqual(fault, this.ignored);
  }

  dispose(): void {
    clearTimeout(this.reminder);
    this.changed.dispose();
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const fault = this.session.stop?.fault;
    const place = fault && locationOf(fault, this.session.current);
    if (!fault || place?.uri.toString() !== document.uri.toString()) {
      return [];
    }
    clearTimeout(this.reminder);
    const links = [
      this.isIgnored(fault)
        ? { title: `This ${fault.kind} is ignored here`, command: "" }
        : { title: "Ignore here", command: "cldb.ignore" },
    ];
    if (fault.related) {
      const what = fault.kind === "uninitialized" ? "where the value began" : "the other access";
      const title = `Go to ${what}, ${asLabel(fault.related.source.name)}:${fault.related.line}`;
      links.unshift({ title, command: "cldb.other" });
    }
    return links.map((link) => new vscode.CodeLens(place.range, link));
  }
}

/** Lists a run's faults until the next run or an edit, and has the commands for one at a stop. */
export function registerFaults(session: Session): vscode.Disposable[] {
  const lists = new Map<string, FaultList>();
  const lenses = new FaultLenses(session);
  let hasLenses = false;
  return [
    { dispose: () => lists.forEach(({ entries }) => entries.dispose()) },
    lenses,
    // A kernel may stand in a file of any language, or in none.
    vscode.languages.registerCodeLensProvider("*", lenses),
    session.onRun((run) => {
      // A run that goes on beside the new one keeps its faults.
      for (const [id, { entries }] of lists) {
        if (id === run.id || !session.isLive(id)) {
          entries.dispose();
          lists.delete(id);
        }
      }
      lists.set(run.id, new FaultList(run));
      lenses.ignored = undefined;
    }),
    session.onStop((stop) => {
      if (hasLenses || stop?.fault) {
        lenses.announce();
      }
      hasLenses = stop?.fault !== undefined;
      // An edit has taken it off the list, and the run tells of it once.
      if (stop?.fault && !lenses.isIgnored(stop.fault)) {
        lists.get(session.current?.id ?? "")?.addIfMissing(stop.fault);
      }
    }),
    session.onEvent(({ session: from, event, body }) => {
      const faults = lists.get(from.id);
      if (event === "cldb/fault") {
        faults?.add(body as Fault);
      } else if (event === "output") {
        const { category, output } = body as { category: string; output: string };
        faults?.addBuildErrors(category === "console" ? output : "");
      }
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) =>
      lists.forEach(({ entries }) => entries.delete(uri)),
    ),
    command("other", () => moveBy(session, ":other")),
    command("ignore", async () => {
      const fault = session.stop?.fault;
      showAnswer(await session.console(":ignore"));
      if (fault) {
        lists.get(session.current?.id ?? "")?.ignore(fault);
        lenses.ignored = fault;
        lenses.announce();
      }
    }),
  ];
}
