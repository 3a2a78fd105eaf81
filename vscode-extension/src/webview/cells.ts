import { Mark, type Raster } from "../protocol";
import { clamp } from "./dom";

export interface Item {
  index: number;
  mark: Mark;
  /** With all their digits. */
  values: string[];
}

export type Bounds = [low: number, high: number];

/** From dark blue through green to yellow: its lightness rises evenly, and it has no red. */
const RAMP = [
  [30, 30, 100],
  [40, 95, 150],
  [35, 155, 145],
  [120, 200, 95],
  [250, 235, 70],
];

const REAL_TYPES = new Set(["half", "float", "double"]);

export const RAMP_CSS = `linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb.join()})`).join()})`;

function ramp(fraction: number): number[] {
  const place = fraction * (RAMP.length - 1);
  const [from = [], to = from] = RAMP.slice(Math.floor(place));
  return from.map((value, i) => value + ((to[i] ?? 0) - value) * (place % 1));
}

/** The fewest digits that read back as the same number. */
function realText(value: number, isDouble: boolean): string {
  if (!Number.isFinite(value)) {
    return String(value).replace("Infinity", "inf").toLowerCase();
  }
  let digits = 1;
  while (!isDouble && Math.fround(Number(value.toPrecision(digits))) !== value) {
    digits++;
  }
  const shortest = isDouble ? value : Number(value.toPrecision(digits));
  return Math.abs(shortest) < (isDouble ? 1e15 : 1e7) ? String(shortest) : shortest.toExponential();
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/** A raster from the adapter, decoded. */
export class Cells {
  readonly marks: Uint8Array;
  private readonly values: Float32Array;
  private readonly exact: DataView | undefined;
  private readonly picks: Int32Array;

  constructor(readonly raster: Raster) {
    this.marks = bytesOf(raster.marks);
    this.values = new Float32Array(bytesOf(raster.values).buffer);
    this.exact = raster.exact ? new DataView(bytesOf(raster.exact).buffer) : undefined;
    this.picks = new Int32Array(bytesOf(raster.picks).buffer);
  }

  /** The item that a cell shows; none past the end of the last row. */
  item(column: number, row: number): Item | undefined {
    const { columns, channels, step, window, width, total } = this.raster;
    const cell = row * columns + column;
    const pick = this.picks[cell] ?? 0;
    const index =
      (window.y + row * step + Math.floor(pick / step)) * width +
      window.x +
      column * step +
      (pick % step);
    const values = this.raster.types.map((type, channel) =>
      this.text(cell * channels + channel, type),
    );
    return index < total ? { index, mark: this.marks[cell] ?? Mark.Absent, values } : undefined;
  }

  /** The cell that holds an item, which may lie outside the window. */
  cellOf(index: number): [column: number, row: number] {
    const { step, window, width } = this.raster;
    return [
      Math.floor(((index % width) - window.x) / step),
      Math.floor((Math.floor(index / width) - window.y) / step),
    ];
  }

  /** One pixel for each cell: one channel through the ramp, more as red, green and blue. */
  paint([low, high]: Bounds): OffscreenCanvas {
    const { columns, rows, channels, types } = this.raster;
    const image = new ImageData(columns, rows);
    const level = (cell: number, channel: number) => {
      const type = types[channel];
      const value = type ? Number(this.value(cell * channels + channel, type)) : low;
      return high > low ? clamp((value - low) / (high - low), 0, 1) || 0 : Number(high !== 0) / 2;
    };
    this.marks.forEach((mark: Mark, cell) => {
      if (mark !== Mark.Absent) {
        image.data.set(
          channels === 1
            ? ramp(level(cell, 0))
            : [0, 1, 2].map((channel) => 255 * level(cell, channel)),
          cell * 4,
        );
        image.data[cell * 4 + 3] = 255;
      }
    });
    const canvas = new OffscreenCanvas(columns, rows);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }

  private value(place: number, type: string): number | bigint {
    if (!this.exact) {
      return this.values[place] ?? 0;
    }
    if (REAL_TYPES.has(type)) {
      return this.exact.getFloat64(place * 8, true);
    }
    return this.exact[type === "ulong" ? "getBigUint64" : "getBigInt64"](place * 8, true);
  }

  private text(place: number, type: string): string {
    const value = this.value(place, type);
    return REAL_TYPES.has(type) ? realText(Number(value), type === "double") : String(value);
  }
}
