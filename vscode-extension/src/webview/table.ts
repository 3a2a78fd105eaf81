import type { Table } from "../protocol";
import { element } from "./dom";

const CHANGED = { className: "changed", title: "Changed since the last stop" };

/**
 * A page of elements. The index of each is a button that chooses it. The buttons outlast a reload,
 * so the one that has the keyboard keeps it.
 */
export class Rows {
  private readonly head = element("tr");
  private readonly body = element("tbody");
  readonly root = element("table", {}, element("thead", {}, this.head), this.body);

  constructor(private readonly choose: (index: number) => void) {}

  show({ columns, leftOut, rows }: Table): void {
    this.head.replaceChildren(
      ...["index", ...columns, ...(leftOut ? [`and ${leftOut} more`] : [])].map((name) =>
        element("th", { scope: "col" }, name),
      ),
    );
    [...this.body.rows].slice(rows.length).forEach((row) => row.remove());
    rows.forEach(({ index, cells, changed }, place) => {
      const row = this.body.rows[place] ?? this.addRow();
      row.onclick = () => this.choose(index);
      row.querySelector("button")?.replaceChildren(String(index));
      row.querySelectorAll("td").forEach((cell) => cell.remove());
      row.append(...cells.map((text, i) => element("td", changed[i] ? CHANGED : {}, text)));
    });
  }

  private addRow(): HTMLTableRowElement {
    const row = this.body.insertRow();
    const link = element("button", { className: "link", title: "Go to the store that wrote this" });
    link.onkeydown = (event) => {
      if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        event.preventDefault();
        const next = event.key === "ArrowUp" ? row.previousElementSibling : row.nextElementSibling;
        next?.querySelector("button")?.focus();
      }
    };
    row.append(element("th", { scope: "row" }, link));
    return row;
  }
}
