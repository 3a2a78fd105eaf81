import type { Span } from "../protocol";
import { clamp, element } from "./dom";

/** As in style.css. Only the rows in sight exist, so a million cost no more than twenty. */
const ROW_PX = 22;
const SPARE_ROWS = 10;

export interface Part<Row> {
  start: number;
  rows: Row[];
  matching: number;
}

export interface ListOwner<Row> {
  label: string;
  draw(row: Row): HTMLElement;
  /** Other rows have come into sight. */
  reload(): void;
  /** The selection is on this row, or on none. */
  selected?(row: Row | undefined): void;
  /** A click, or Enter. */
  choose?(row: Row): void;
}

/** A long list, of which the owner loads the part in sight. */
export class List<Row> {
  private readonly rows = element("div", { className: "rows" });
  private readonly spacer = element("div", {}, this.rows);
  private part: Part<Row> = { start: 0, rows: [], matching: 0 };
  private selected: number | undefined;
  readonly root = element(
    "div",
    { className: "content", tabIndex: 0, role: "listbox" },
    this.spacer,
  );

  constructor(private readonly owner: ListOwner<Row>) {
    this.root.ariaLabel = owner.label;
    this.root.onscroll = () => owner.reload();
    this.root.onkeydown = (event) => this.press(event);
    window.addEventListener("resize", () => owner.reload());
  }

  /** The rows to load. */
  get span(): Span {
    return {
      start: Math.max(Math.floor(this.root.scrollTop / ROW_PX) - SPARE_ROWS, 0),
      count: Math.ceil(this.root.clientHeight / ROW_PX) + 2 * SPARE_ROWS,
    };
  }

  /** With a place among its rows, selects that one and brings it into sight. */
  show(part: Part<Row>, place?: number): void {
    // Rows that are replaced under the mouse would lose its click.
    if (JSON.stringify(part) !== JSON.stringify(this.part)) {
      this.part = part;
      this.spacer.style.height = `${part.matching * ROW_PX}px`;
      this.rows.style.top = `${part.start * ROW_PX}px`;
      this.rows.replaceChildren(...part.rows.map((row, i) => this.draw(row, part.start + i)));
    }
    if (place === undefined || place < 0) {
      this.markSelection();
    } else {
      this.select(part.start + place, true);
    }
  }

  /** Forgets the selection and goes to the top, since the rows are other ones. */
  reset(): void {
    this.selected = undefined;
    this.root.scrollTop = 0;
  }

  private draw(row: Row, index: number): HTMLElement {
    const drawn = this.owner.draw(row);
    drawn.role = "option";
    drawn.classList.add("row");
    drawn.onclick = () => {
      this.select(index);
      this.owner.choose?.(row);
    };
    return drawn;
  }

  private select(index: number, centred = false): void {
    const { scrollTop, clientHeight } = this.root;
    this.selected = clamp(index, 0, this.part.matching - 1);
    const top = this.selected * ROW_PX;
    const nearest = clamp(scrollTop, top + ROW_PX - clientHeight, top);
    this.root.scrollTop =
      centred && nearest !== scrollTop ? top - (clientHeight - ROW_PX) / 2 : nearest;
    this.markSelection();
  }

  private markSelection(): void {
    const place = (this.selected ?? NaN) - this.part.start;
    [...this.rows.children].forEach((row, i) => (row.ariaSelected = String(i === place)));
    const row = this.part.rows[place];
    if (row || this.selected === undefined) {
      this.owner.selected?.(row);
    }
  }

  private press(event: KeyboardEvent): void {
    const screen = Math.floor(this.root.clientHeight / ROW_PX);
    const moves: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -screen,
      PageDown: screen,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    const row = this.part.rows[(this.selected ?? NaN) - this.part.start];
    if (move) {
      event.preventDefault();
      this.select((this.selected ?? -1) + move);
    } else if (event.key === "Enter" && row && event.target === this.root) {
      this.owner.choose?.(row);
    }
  }
}

export function cell(className: string, text: string): HTMLElement {
  return element("span", { className }, text);
}
