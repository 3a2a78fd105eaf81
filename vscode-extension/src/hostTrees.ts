import * as vscode from "vscode";
import type { ApiObject, HostLine, KeptSource, Problem } from "./protocol";

export interface Node extends vscode.TreeItem {
  children?: Node[];
  /** Of an object: the call that made it. */
  call?: number;
  line?: HostLine;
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
/** These open into the objects that they hold. The panel is low, so their properties get no rows. */
const HOLDERS = new Set(["platform", "device", "context", "program"]);
/** A row of a tree does not wrap, so an explanation is cut between words into rows that fit. */
const ROW_OF_TEXT = /\S.{0,63}(?=\s|$)|\S+/gm;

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

  /** VS Code asks only about what is revealed, and that is a root. */
  getParent(): undefined {
    return undefined;
  }

  getTreeItem(node: Node): Node {
    return node;
  }
}

function callCommand(number: number): vscode.Command {
  return { title: "Show in the Trace", command: "cldb.showCall", arguments: [number] };
}

export function problemNodes(problems: Problem[]): Node[] {
  return problems.map(({ severity, call, callNumber, result, explanation, count, lines }) => {
    const command = callCommand(callNumber);
    const rows: string[] = explanation.match(ROW_OF_TEXT) ?? [];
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
      children: [
        ...rows.map((label) => ({ label, tooltip: explanation, command })),
        ...lines.map(lineNode),
      ],
    };
  });
}

function lineNode(line: HostLine): Node {
  const label = `at ${line.place}`;
  const command = {
    title: "Show the Host's Line",
    command: "cldb.showLine",
    arguments: [{ line }],
  };
  return line.path === undefined ? { label } : { label, tooltip: line.path, command };
}

export function objectNodes(objects: ApiObject[]): Node[] {
  const nodes = new Map(objects.map((object) => [object.id, objectNode(object)]));
  const roots: Node[] = [];
  for (const { id, parent } of objects) {
    (nodes.get(parent ?? "")?.children ?? roots).push(nodes.get(id) ?? {});
  }
  return roots;
}

function objectNode(object: ApiObject): Node {
  const { id, kind, references, properties, createdBy, createdIn, line } = object;
  const creation = createdIn && `${createdIn}${line ? ` at ${line.place}` : ""}`;
  const entries = Object.entries(properties);
  const facts = [
    references === 1 ? "1 reference" : `${references} references`,
    ...entries.map(([name, value]) => `${name} = ${value}`),
  ];
  const isHolder = HOLDERS.has(kind);
  return {
    id,
    label: id,
    description: [creation, ...facts].filter(Boolean).join(", "),
    tooltip: [creation && `made by ${creation}, call ${createdBy}`, ...facts]
      .filter(Boolean)
      .join("\n"),
    call: createdBy,
    line,
    contextValue: [creation && "hasCall", line?.path && "hasLine"].filter(Boolean).join(" "),
    iconPath: new vscode.ThemeIcon(ICONS[kind] ?? "symbol-object"),
    collapsibleState: vscode.TreeItemCollapsibleState[isHolder ? "Expanded" : "Collapsed"],
    command:
      kind === "program"
        ? { title: "Show the Source", command: "cldb.showProgram", arguments: [id] }
        : undefined,
    children: isHolder
      ? []
      : entries.map(([label, value]) => ({ label, description: value, tooltip: value })),
  };
}

export function sourceNodes(sources: KeptSource[]): Node[] {
  return sources.map((source) => ({
    label: source.name,
    tooltip: source.path,
    iconPath: new vscode.ThemeIcon("file-code"),
    command: { title: "Show the Source", command: "cldb.showSource", arguments: [source] },
  }));
}
