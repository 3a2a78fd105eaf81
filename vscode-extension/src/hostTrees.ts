import * as vscode from "vscode";
import type { ApiObject, Problem } from "./protocol";

export interface Node extends vscode.TreeItem {
  children?: Node[];
}

const ICONS: Record<string, string> = {
  platform: "server",
  device: "circuit-board",
  context: "package",
  queue: "list-ordered",
  buffer: "symbol-array",
  image: "file-media",
  sampler: "filter",
  program: "file-code",
  kernel: "symbol-method",
  event: "symbol-event",
};
const OPEN_KINDS = new Set(["platform", "device", "context", "program"]);

/** A tree view of nodes that are replaced as a whole. */
export class Tree implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<void>();
  private roots: Node[] = [];
  readonly onDidChangeTreeData = this.changed.event;

  show(roots: Node[]): void {
    if (JSON.stringify(roots) !== JSON.stringify(this.roots)) {
      this.roots = roots;
      this.changed.fire();
    }
  }

  getChildren(node?: Node): Node[] {
    return node ? (node.children ?? []) : this.roots;
  }

  getTreeItem(node: Node): Node {
    return node;
  }
}

export function problemNodes(problems: Problem[]): Node[] {
  return problems.map(({ severity, call, callNumber, result, explanation, count }) => {
    const command = {
      title: "Show in the Trace",
      command: "cldb.showCall",
      arguments: [callNumber],
    };
    const colour = new vscode.ThemeColor(
      severity === "error" ? "problemsErrorIcon.foreground" : "problemsWarningIcon.foreground",
    );
    return {
      label: call,
      description: [severity === "error" ? result : "", count > 1 ? `${count} times` : ""]
        .filter(Boolean)
        .join(", "),
      tooltip: explanation,
      iconPath: new vscode.ThemeIcon(severity, colour),
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      command,
      children: explanation
        .split("\n")
        .filter(Boolean)
        .map((label) => ({ label, tooltip: label, command })),
    };
  });
}

export function objectNodes(objects: ApiObject[]): Node[] {
  const nodes = new Map(objects.map((object) => [object.id, objectNode(object)]));
  const roots: Node[] = [];
  for (const { id, parent } of objects) {
    (nodes.get(parent ?? "")?.children ?? roots).push(nodes.get(id) ?? {});
  }
  return roots;
}

function objectNode({ id, kind, references, properties }: ApiObject): Node {
  return {
    id,
    label: id,
    description: references === 1 ? "1 reference" : `${references} references`,
    iconPath: new vscode.ThemeIcon(ICONS[kind] ?? "symbol-object"),
    collapsibleState:
      vscode.TreeItemCollapsibleState[OPEN_KINDS.has(kind) ? "Expanded" : "Collapsed"],
    command:
      kind === "program"
        ? { title: "Show the Source", command: "cldb.showProgram", arguments: [id] }
        : undefined,
    children: Object.entries(properties).map(([label, value]) => ({
      label,
      description: value,
      tooltip: value,
    })),
  };
}
