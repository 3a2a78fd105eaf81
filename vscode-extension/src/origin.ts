import * as vscode from "vscode";
import { command, setContext, showError } from "./commands";
import { type Node, Tree } from "./hostTrees";
import { goTo } from "./moves";
import type { Way } from "./protocol";
import type { Session } from "./session";

function hopCommand(hop: number): vscode.Command {
  return { title: "Go to This Hop", command: "cldb.goToHop", arguments: [hop] };
}

function nodesOf({ hops, conclusion, end = hops.at(-1)?.number }: Way): Node[] {
  const nodes = hops.flatMap(({ number, what, where }, place) => {
    const skipped = number - (hops[place - 1]?.number ?? -1) - 1;
    const hop = {
      label: what,
      description: where,
      tooltip: `${what}\n${where}`.trim(),
      iconPath: new vscode.ThemeIcon(where ? "git-commit" : "arrow-swap"),
      command: hopCommand(number),
    };
    return skipped ? [{ label: `${skipped} more hops` }, hop] : [hop];
  });
  const last = {
    label: conclusion.replaceAll("\n", "; "),
    tooltip: conclusion,
    iconPath: new vscode.ThemeIcon("lightbulb"),
    command: end === undefined ? undefined : hopCommand(end),
  };
  return [...nodes, last];
}

/** The Origin view: the hops by which a value was last followed back. */
export class OriginView implements vscode.Disposable {
  private readonly tree = new Tree();
  private readonly view = vscode.window.createTreeView("cldb.way", { treeDataProvider: this.tree });
  private readonly subscriptions: vscode.Disposable[];
  private owner: string | undefined;

  constructor(private readonly session: Session) {
    this.subscriptions = [
      this.view,
      session.onRun(({ id }) => {
        if (id === this.owner || id === session.current?.id) {
          setContext("hasOrigin", false);
        }
      }),
      session.onStop((stop) => stop?.atOrigin && this.load().catch(showError)),
      command("goToHop", (hop: number) => {
        if (session.current && session.current.id !== this.owner) {
          throw new Error("these hops are of another session than the one in view");
        }
        return goTo(session, { hop });
      }),
    ];
  }

  /** Brings it into view at the way's end, which is where the stop is. */
  async reveal(): Promise<void> {
    await this.load();
    await vscode.commands.executeCommand("cldb.way.focus", { preserveFocus: true });
    await this.view.reveal(this.tree.getChildren().at(-1) ?? {});
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async load(): Promise<void> {
    const asked = this.session.current?.id;
    const way = await this.session.request("cldb/origin", {});
    this.owner = asked;
    this.tree.show(nodesOf(way));
    this.view.description = `of ${way.value}, latest first`;
    await vscode.commands.executeCommand("setContext", "cldb.hasOrigin", true);
  }
}
