import { rmSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { BareAdapter } from "./bareAdapter";
import { setContext } from "./commands";
import type { Command, RunEnded, RunState } from "./protocol";
import type { Session } from "./session";
import type { Tool } from "./tool";

const KEPT_BYTES = 32 << 20;
const KEPT_BYTES_WITH_VIEWER = 512 << 20;

/**
 * What the last run has left for the views. Its adapter has ended with its session, so the buffers
 * are in a folder, and another adapter shows them from there.
 */
export class EndedRun implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  private readonly folder: string;
  private last: (RunEnded & { session: string }) | undefined;
  private adapter: Promise<BareAdapter> | undefined;
  private viewed: string | undefined;

  /** Fires whenever `state` may have changed. */
  readonly onChange = this.changed.event;

  constructor(
    private readonly session: Session,
    private readonly tool: Tool,
    { storageUri, globalStorageUri }: vscode.ExtensionContext,
  ) {
    this.folder = join((storageUri ?? globalStorageUri).fsPath, "buffers");
    remove(this.folder);
    this.subscriptions = [
      this.changed,
      session.onRun((run) => {
        this.replace(undefined);
        this.askToKeep(run);
      }),
      session.onStop(() => this.announce()),
      session.onEvent(({ session: from, event, body }) => {
        if (event === "cldb/runEnded") {
          this.replace({ ...(body as RunEnded), session: from.id });
        }
      }),
    ];
  }

  /** Absent while the user follows a run that lives. */
  get remains(): RunEnded | undefined {
    const { current } = this.session;
    return !current || current.id === this.last?.session ? this.last : undefined;
  }

  get state(): RunState {
    const { remains } = this;
    if (remains || !this.session.current) {
      const hasBuffers = remains?.kept !== undefined;
      return { phase: "ended", hasBuffers, leftOut: remains?.leftOut ?? 0 };
    }
    return this.session.stop
      ? { phase: "stopped", launch: this.session.launch }
      : { phase: "running" };
  }

  /** Asks about the buffers of the followed run, or of the one that has ended. */
  async request(command: Command, args: object): Promise<unknown> {
    const kept = this.remains?.kept;
    if (!kept) {
      return this.session.request(command, args);
    }
    if ((await this.adapter?.catch(() => undefined))?.hasEnded ?? true) {
      this.adapter = this.tool.commandLine("dap").then((line) => new BareAdapter(line));
    }
    return (await this.adapter)?.request(command, { ...args, kept });
  }

  /** Names the buffer that the viewer shows, or none when it is closed. */
  setViewed(buffer: string | undefined): void {
    if (buffer !== this.viewed) {
      this.viewed = buffer;
      this.askToKeep(this.session.current);
    }
    if (!buffer) {
      this.closeAdapter();
    }
  }

  dispose(): void {
    this.closeAdapter();
    remove(this.folder);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private askToKeep(run: vscode.DebugSession | undefined): void {
    if (!run || run.configuration.noDebug) {
      return;
    }
    // It fails only if the session is ending, and then nothing is kept.
    run
      .customRequest("cldb/keep", {
        folder: join(this.folder, run.id),
        bytes: this.viewed ? KEPT_BYTES_WITH_VIEWER : KEPT_BYTES,
        first: this.viewed,
      })
      .then(undefined, () => undefined);
  }

  private replace(next: typeof this.last): void {
    this.closeAdapter();
    if (this.last) {
      remove(join(this.folder, this.last.session));
    }
    this.last = next;
    this.announce();
  }

  private closeAdapter(): void {
    this.adapter?.then((adapter) => adapter.close()).catch(() => undefined);
    this.adapter = undefined;
  }

  private announce(): void {
    const { state } = this;
    setContext(
      "hasBuffers",
      state.phase === "ended" ? state.hasBuffers : state.phase === "stopped",
    );
    this.changed.fire();
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
