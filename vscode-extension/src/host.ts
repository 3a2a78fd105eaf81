import * as vscode from "vscode";
import { callsIn } from "./keptPages";
import type { HostEnded, HostView, TracePage, TraceQuery } from "./protocol";
import type { Session } from "./session";

const POLL_MS = 1000;
const NO_HOST: HostView = { problems: [], objects: [] };

export function hasHost(session: vscode.DebugSession | undefined): boolean {
  return (
    session?.configuration.program !== undefined || session?.configuration.request === "attach"
  );
}

/** What is known of the host: from the adapter while it runs, and then from its last event. */
export class Host implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<HostView | HostEnded>();
  private readonly timer: NodeJS.Timeout;
  private readonly subscriptions: vscode.Disposable[];
  private ended: HostEnded | undefined;
  private endedIn: string | undefined;
  /** The question that is under way. Its answer is dropped if the host ends or restarts first. */
  private asking: Promise<HostView> | undefined;

  readonly onChange = this.changed.event;

  constructor(private readonly session: Session) {
    this.timer = setInterval(() => {
      if (!session.stop && !this.asking) {
        void this.refresh();
      }
    }, POLL_MS);
    this.subscriptions = [
      this.changed,
      session.onRun(() => {
        this.replace(undefined);
        void this.refresh();
      }),
      session.onStop((stop) => {
        // The user may have turned to another session, whose host lives.
        if (stop || (this.ended && session.current && session.current.id !== this.endedIn)) {
          this.ended = undefined;
        }
        if (stop) {
          void this.refresh();
        }
      }),
      session.onEvent(({ session: from, event, body }) => {
        if (event === "cldb/hostEnded" && from.id === session.current?.id) {
          this.endedIn = from.id;
          this.replace(body as HostEnded);
        }
      }),
    ];
  }

  async trace(query: TraceQuery): Promise<TracePage> {
    return this.ended
      ? callsIn(this.ended.trace, query)
      : this.session.request("cldb/trace", query);
  }

  dispose(): void {
    clearInterval(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private replace(ended: HostEnded | undefined): void {
    this.ended = ended;
    this.asking = undefined;
    this.changed.fire(ended ?? NO_HOST);
  }

  private async refresh(): Promise<void> {
    if (this.ended || !hasHost(this.session.current)) {
      return;
    }
    const asking = (this.asking = this.session.request("cldb/host", {}));
    // The adapter may be ending; its last word then comes as an event.
    const view = await asking.catch(() => undefined);
    if (this.asking === asking) {
      this.asking = undefined;
      if (view) {
        this.changed.fire(view);
      }
    }
  }
}
