import { Mark, type Raster, type Rectangle } from "../protocol";
import { type Bounds, Cells, type Item, RAMP_CSS } from "./cells";
import { button, clamp, element, formatNumber, freshContext, onRedraw, themeColour } from "./dom";

export interface PictureOwner {
  /** What a screen reader calls the picture. */
  label: string;
  /** The words of the legend for the marks that can occur. */
  marks: [Mark, string][];
  name(index: number): string;
  choose(index: number): void;
  /** The window has changed, and the picture needs a new raster. */
  reload(): void;
}

const MARK_COLOURS = ["absent", "plain", "changed", "not-finite", "fault"];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LARGEST_CELL_PX = 48;
/** A rare mark is drawn at least this large, or nobody would see it among millions. */
const SMALLEST_MARK_PX = 7;
const FEW_MARKS = 100;
const SMALLEST_BLOCK_PX = 12;
const SMALLEST_WINDOW = 8;

/** Items as a picture that can be zoomed, read and chosen from, by mouse and by keyboard. */
export class Picture {
  private readonly canvas = element("canvas", { tabIndex: 0, role: "application" });
  private readonly readout = element("output", { className: "readout", ariaLive: "polite" });
  private readonly legend = element("div", { className: "legend" });
  private cells: Cells | undefined;
  private painted: OffscreenCanvas | undefined;
  private cursor: [column: number, row: number] | undefined;
  private highlight: number | undefined;
  readonly root: HTMLElement;
  window: Rectangle | undefined;
  /** The size of the blocks, such as work-groups, whose borders are drawn. */
  tile: [across: number, down: number] | undefined;

  constructor(private readonly owner: PictureOwner) {
    const { canvas } = this;
    canvas.ariaLabel = `${owner.label}. Arrows move, Enter chooses, plus and minus zoom.`;
    canvas.onmousemove = (event) => this.moveTo(this.cellAt(event));
    canvas.onclick = (event) => {
      this.moveTo(this.cellAt(event));
      this.choose();
    };
    canvas.onkeydown = (event) => this.press(event);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 0.5 : 2);
    };
    onRedraw(canvas, () => this.draw());
    const zoom = [
      button("+", "Zoom in", () => this.zoom(0.5)),
      button("−", "Zoom out", () => this.zoom(2)),
      button("Fit", "Show all", () => this.zoom(Infinity)),
    ];
    this.root = element(
      "div",
      { className: "figure" },
      element("div", { className: "bar" }, this.readout, ...zoom),
      this.legend,
      canvas,
    );
  }

  show(raster: Raster, bounds: Bounds, highlight?: number): void {
    const under = this.item()?.index;
    this.cells = new Cells(raster);
    this.painted = this.cells.paint(bounds);
    this.highlight = highlight;
    const scale = element("span", { className: "ramp" });
    scale.style.background =
      raster.channels === 1 ? RAMP_CSS : "linear-gradient(to right, black, white)";
    this.legend.replaceChildren(
      element(
        "span",
        { hidden: bounds[0] === bounds[1] },
        formatNumber(bounds[0]),
        scale,
        formatNumber(bounds[1]),
      ),
      ...this.owner.marks
        .filter(([mark]) => raster.counts[mark])
        .map(([mark, words]) =>
          element(
            "span",
            {},
            element("i", { className: MARK_COLOURS[mark] }),
            `${raster.counts[mark]} ${words}`,
          ),
        ),
    );
    this.moveTo(under === undefined ? undefined : this.cells.cellOf(under));
  }

  private get cellPx(): number {
    const { columns = 1, rows = 1 } = this.cells?.raster ?? {};
    const fit = Math.min(
      this.canvas.clientWidth / columns,
      this.canvas.clientHeight / rows,
      LARGEST_CELL_PX,
    );
    return fit >= 4 ? Math.floor(fit) : fit;
  }

  private cellAt({ offsetX, offsetY }: MouseEvent): [number, number] {
    return [Math.floor(offsetX / this.cellPx), Math.floor(offsetY / this.cellPx)];
  }

  private holds([column, row]: [number, number]): boolean {
    const { columns = 0, rows = 0 } = this.cells?.raster ?? {};
    return column >= 0 && row >= 0 && column < columns && row < rows;
  }

  private item(): Item | undefined {
    return this.cursor && this.cells?.item(...this.cursor);
  }

  private moveTo(cell: [number, number] | undefined): void {
    this.cursor = cell && this.holds(cell) ? cell : undefined;
    const item = this.item();
    const note = this.owner.marks.find(([mark]) => mark === item?.mark)?.[1];
    const value =
      item?.mark === Mark.Absent || item?.mark === Mark.Fault
        ? ""
        : ` = ${item?.values.join(", ")}`;
    this.readout.value = item
      ? `${this.owner.name(item.index)}${value}${note ? ` (${note})` : ""}`
      : "";
    this.draw();
  }

  private choose(): void {
    const item = this.item();
    if (item) {
      this.owner.choose(item.index);
    }
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || !this.cells) {
      return;
    } else if (arrow) {
      this.walk(this.cells, arrow, event.shiftKey ? 10 : 1);
    } else if (event.key === "Enter" || event.key === " ") {
      this.choose();
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoom(event.key === "-" ? 2 : 0.5);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Moves the cursor; at the edge of a zoomed picture, moves the window. */
  private walk(cells: Cells, [dx, dy]: [number, number], distance: number): void {
    const start = cells.cellOf(this.highlight ?? 0);
    const [column, row] = this.cursor ?? (this.holds(start) ? start : [0, 0]);
    const next: [number, number] = [column + dx * distance, row + dy * distance];
    this.moveTo(this.holds(next) ? next : [column, row]);
    if (!this.holds(next) && this.window) {
      this.zoom(1);
    }
  }

  /** Scales the window by a factor, around the cursor. */
  private zoom(factor: number): void {
    if (!this.cells) {
      return;
    }
    const { window, width, total } = this.cells.raster;
    const height = Math.ceil(total / width);
    const centre =
      this.item()?.index ??
      this.highlight ??
      (window.y + (window.height >> 1)) * width + window.x + (window.width >> 1);
    const side = Math.max(
      Math.ceil(Math.max(window.width, window.height) * factor),
      SMALLEST_WINDOW,
    );
    const [across, down] = [Math.min(side, width), Math.min(side, height)];
    const x = clamp((centre % width) - Math.floor(across / 2), 0, width - across);
    const y = clamp(Math.floor(centre / width) - Math.floor(down / 2), 0, height - down);
    this.window =
      across === width && down === height ? undefined : { x, y, width: across, height: down };
    this.owner.reload();
  }

  private draw(): void {
    const context = freshContext(this.canvas);
    if (!this.cells || !this.painted) {
      return;
    }
    const size = this.cellPx;
    const { columns, rows } = this.cells.raster;
    context.fillStyle = themeColour("absent");
    context.fillRect(0, 0, columns * size, rows * size);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.painted, 0, 0, columns * size, rows * size);
    this.drawMarks(context, this.cells);
    this.drawGrid(context, this.cells.raster, [1, 1], 0.15);
    if (this.tile) {
      this.drawGrid(context, this.cells.raster, this.tile, 0.3);
    }
    if (this.cursor) {
      this.outline(context, this.cursor, themeColour("cursor"), 6);
    }
    if (this.highlight !== undefined) {
      this.outline(context, this.cells.cellOf(this.highlight), "white", 10);
    }
  }

  /** Rules off blocks of so many items, where they are large enough to be told apart. */
  private drawGrid(
    context: CanvasRenderingContext2D,
    { window, step }: Raster,
    [across, down]: [number, number],
    opacity: number,
  ): void {
    const itemPx = this.cellPx / step;
    if (Math.min(across, down) * itemPx < SMALLEST_BLOCK_PX) {
      return;
    }
    context.fillStyle = `rgb(0 0 0 / ${opacity})`;
    for (let x = across - (window.x % across); x < window.width; x += across) {
      context.fillRect(Math.round(x * itemPx), 0, 1, window.height * itemPx);
    }
    for (let y = down - (window.y % down); y < window.height; y += down) {
      context.fillRect(0, Math.round(y * itemPx), window.width * itemPx, 1);
    }
  }

  private drawMarks(context: CanvasRenderingContext2D, { marks, raster }: Cells): void {
    const size = this.cellPx;
    for (const mark of [Mark.Changed, Mark.NotFinite, Mark.Fault]) {
      const isRare = (raster.counts[mark] ?? 0) <= FEW_MARKS;
      const side = Math.ceil(isRare ? Math.max(size, SMALLEST_MARK_PX) : size);
      const corner = (place: number) => Math.round((place + 0.5) * size - side / 2);
      // A change only tints its cell, so that the new value still shows.
      context.globalAlpha = mark === Mark.Changed ? 0.55 : 1;
      context.fillStyle = themeColour(MARK_COLOURS[mark] ?? "");
      for (let cell = marks.indexOf(mark); cell >= 0; cell = marks.indexOf(mark, cell + 1)) {
        context.fillRect(
          corner(cell % raster.columns),
          corner(Math.floor(cell / raster.columns)),
          side,
          side,
        );
      }
    }
    context.globalAlpha = 1;
  }

  private outline(
    context: CanvasRenderingContext2D,
    cell: [number, number],
    colour: string,
    smallest: number,
  ): void {
    if (!this.holds(cell)) {
      return;
    }
    const side = Math.max(this.cellPx - 2, smallest);
    const corner = (place: number) => (place + 0.5) * this.cellPx - side / 2;
    const stroke = (style: string, width: number) => {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.strokeRect(corner(cell[0]), corner(cell[1]), side, side);
    };
    stroke("black", 4);
    stroke(colour, 2);
  }
}
