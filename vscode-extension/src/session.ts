import * as vscode from "vscode";
import { setContext } from "./commands";
import type { Answer, Arguments, Arrival, Command, LaunchView, StopView } from "./protocol";

export interface AdapterEvent {
  session: vscode.DebugSession;
  event: string;
  body?: unknown;
}

interface Message {
  event?: string;
  command?: string;
  success?: boolean;
  body?: unknown;
}

const STARTS = new Set(["launch", "attach", "restart"]);
/** The adapter sends no `continued` event for a motion that the editor asked for. */
const MOTIONS = new Set(["continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue"]);

/** Follows the cldb session that the user is looking at, and knows where it is stopped. */
export class Session implements vscode.Disposable {
  private readonly live = new Map<string, vscode.DebugSession>();
  private readonly stops = new Map<string, StopView>();
  private readonly latestLaunches = new Map<string, LaunchView>();
  /** For each session, who waits for its next stop or its end. */
  private readonly arrivals = new Map<string, (stop: StopView | undefined) => void>();
  /** The question about a session's stop that is under way. A motion makes its answer stale. */
  private readonly asking = new Map<string, Thenable<StopView>>();
  private readonly startAsked = new vscode.EventEmitter<void>();
  private readonly runStarted = new vscode.EventEmitter<vscode.DebugSession>();
  private readonly stopChanged = new vscode.EventEmitter<StopView | undefined>();
  private readonly edited = new vscode.EventEmitter<void>();
  private readonly frameSelected = new vscode.EventEmitter<void>();
  private readonly events = new vscode.EventEmitter<AdapterEvent>();
  private readonly subscriptions: vscode.Disposable[];
  private followed: vscode.DebugSession | undefined;
  private selected: vscode.DebugStackFrame | undefined;

  /** Fires when the editor asks for a launch, an attach or a restart. */
  readonly onStartAsked = this.startAsked.event;
  /** Fires before the events of a new run. A restart that keeps the old run does not fire it. */
  readonly onRun = this.runStarted.event;
  /** Fires when the followed session stops or goes on, and when another one is followed. */
  readonly onStop = this.stopChanged.event;
  /** Fires when the user may have set a value at the stop. */
  readonly onEdit = this.edited.event;
  /** Fires when a frame of the followed session's stop is selected. */
  readonly onFrame = this.frameSelected.event;
  readonly onEvent = this.events.event;

  constructor() {
    this.subscriptions = [
      this.startAsked,
      this.runStarted,
      this.stopChanged,
      this.edited,
      this.frameSelected,
      this.events,
      vscode.debug.registerDebugAdapterTrackerFactory("cldb", {
        createDebugAdapterTracker: (session) => {
          this.live.set(session.id, session);
          // Beside another one, it is followed when VS Code turns to it.
          if (!this.followed) {
            this.follow(session);
          }
          return {
            onWillReceiveMessage: (message: Message) => this.hearEditor(session, message),
            onDidSendMessage: (message: Message) => this.hearAdapter(session, message),
          };
        },
      }),
      // A host's own debugger may become active, and the kernel's views then stay as they are.
      vscode.debug.onDidChangeActiveDebugSession((session) => {
        if (session && this.live.has(session.id)) {
          this.follow(session);
        }
      }),
      vscode.debug.onDidChangeActiveStackItem((item) => {
        this.selected = item instanceof vscode.DebugStackFrame ? item : undefined;
        if (this.stop && this.frameId !== undefined) {
          this.frameSelected.fire();
        }
      }),
      vscode.debug.onDidTerminateDebugSession((session) => this.forget(session)),
    ];
  }

  get current(): vscode.DebugSession | undefined {
    return this.followed;
  }

  isLive(id: string): boolean {
    return this.live.has(id);
  }

  get stop(): StopView | undefined {
    return this.followed && this.stops.get(this.followed.id);
  }

  /** The frame that is selected at this stop. With none, the adapter takes the innermost. */
  get frameId(): number | undefined {
    return this.selected?.session.id === this.followed?.id ? this.selected?.frameId : undefined;
  }

  get launch(): LaunchView | undefined {
    return this.stop?.launch;
  }

  /** The launch that the followed run last stopped in, also while it runs on. */
  get latestLaunch(): LaunchView | undefined {
    return this.followed && this.latestLaunches.get(this.followed.id);
  }

  /**
   * Makes a move, and waits for the stop or the end that follows. If `start` answers with text,
   * there is no move, and the text says why.
   */
  async move(start: () => Promise<string | void>): Promise<Arrival> {
    const from = this.followed;
    if (!from || !this.stop) {
      throw new Error(from ? "the program is running; pause it first" : "the run has ended");
    }
    const arrival = new Promise<StopView | undefined>((resolve) => {
      const earlier = this.arrivals.get(from.id);
      this.arrivals.set(from.id, (stop) => {
        earlier?.(stop);
        resolve(stop);
      });
    });
    const answer = await start();
    if (typeof answer === "string" && answer) {
      return { note: answer, stayed: true };
    }
    return (await arrival) ?? { note: "the run has ended", stayed: false };
  }

  request<C extends Command>(command: C, args: Arguments<C>): Promise<Answer<C>> {
    return this.send(command, args) as Promise<Answer<C>>;
  }

  /** Runs a colon command as if it were typed in the debug console, and returns its answer. */
  async console(line: string): Promise<string> {
    const answer = await this.send("evaluate", {
      expression: line,
      context: "repl",
      frameId: this.frameId,
    });
    return (answer as { result: string }).result;
  }

  /** Asks the adapter where the followed session is stopped. */
  async refresh(session = this.followed): Promise<void> {
    if (!session) {
      return;
    }
    const asking = session.customRequest("cldb/stop", {}) as Thenable<StopView>;
    this.asking.set(session.id, asking);
    // It fails when the program has moved on by now, and then another stop or the end follows.
    const stop = await asking.then(undefined, () => undefined);
    if (this.asking.get(session.id) === asking) {
      this.setStop(session, stop);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async send(command: string, args: object): Promise<unknown> {
    if (!this.followed) {
      throw new Error("no kernel is being debugged");
    }
    return this.followed.customRequest(command, args);
  }

  private hearEditor(session: vscode.DebugSession, { command = "" }: Message): void {
    if (STARTS.has(command)) {
      this.startAsked.fire();
      if (command === "restart") {
        this.setStop(session, undefined);
      } else {
        this.beginRun(session);
      }
    }
  }

  private beginRun(session: vscode.DebugSession): void {
    this.latestLaunches.delete(session.id);
    this.setStop(session, undefined);
    this.runStarted.fire(session);
  }

  private hearAdapter(session: vscode.DebugSession, message: Message): void {
    // A restart that cannot be made leaves the old run where it was.
    if (message.event === "stopped" || message.command === "restart") {
      // VS Code hears of the stop after this, and then selects one of its frames.
      this.selected =
        message.event && session.id === this.selected?.session.id ? undefined : this.selected;
      void this.refresh(session);
    } else if (message.event === "cldb/restarted") {
      this.beginRun(session);
    } else if (
      message.event === "continued" ||
      (message.success && MOTIONS.has(message.command ?? ""))
    ) {
      this.setStop(session, undefined);
    } else if (message.event === "invalidated" && session.id === this.followed?.id) {
      this.edited.fire();
    } else if (message.success === false && STARTS.has(message.command ?? "")) {
      // VS Code tells of no end for a session that has never begun.
      this.forget(session);
    }
    if (message.event) {
      this.events.fire({ session, event: message.event, body: message.body });
    }
  }

  private forget(session: vscode.DebugSession): void {
    this.live.delete(session.id);
    this.stops.delete(session.id);
    this.asking.delete(session.id);
    this.latestLaunches.delete(session.id);
    this.arrive(session, undefined);
    if (session.id === this.followed?.id) {
      const active = this.live.get(vscode.debug.activeDebugSession?.id ?? "");
      this.follow(active ?? [...this.live.values()].at(-1));
    }
  }

  private setStop(session: vscode.DebugSession, stop: StopView | undefined): void {
    this.asking.delete(session.id);
    if (stop) {
      this.stops.set(session.id, stop);
      if (stop.launch) {
        this.latestLaunches.set(session.id, stop.launch);
      }
      this.arrive(session, stop);
    } else {
      this.stops.delete(session.id);
    }
    if (session.id === this.followed?.id) {
      this.announce();
    }
  }

  private arrive({ id }: vscode.DebugSession, stop: StopView | undefined): void {
    this.arrivals.get(id)?.(stop);
    this.arrivals.delete(id);
  }

  private follow(session: vscode.DebugSession | undefined): void {
    if (session?.id !== this.followed?.id) {
      this.followed = session;
      this.announce();
    }
  }

  private announce(): void {
    setContext("stoppedAtFault", this.stop?.atFault ?? false);
    setContext("hasOtherPlace", this.stop?.fault?.related !== undefined);
    setContext("stoppedInKernel", this.launch !== undefined);
    this.stopChanged.fire(this.stop);
  }
}
