import { Mark, type Plot } from "../protocol";
import type { Bounds } from "./cells";
import { clamp, element, formatNumber, freshContext, onRedraw, themeColour } from "./dom";

const MARGIN = { left: 72, right: 12, top: 12, bottom: 28 };
const TICKS = 4;
const CHANNEL_COLOURS = ["line-x", "line-y", "line-z", "line-w"];

/** The extremes of a plot's finite values. */
export function boundsOf({ buckets }: Plot): Bounds {
  const values = buckets
    .flatMap(({ low, high }) => [...low, ...high])
    .filter((value) => value !== null);
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
}

/** Elements as a line for each channel, with changes and NaNs marked below the axis. */
export class Chart {
  private readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "Plot of the buffer. Arrows move, Enter goes to the store.",
  });
  private readonly readout = element("output", { className: "readout", ariaLive: "polite" });
  private plot: Plot = { total: 0, step: 1, buckets: [] };
  private bounds: Bounds = [0, 1];
  private cursor: number | undefined;
  readonly root = element(
    "div",
    { className: "figure" },
    element("div", { className: "bar" }, this.readout),
    this.canvas,
    element(
      "div",
      { className: "legend" },
      element("span", {}, element("i", { className: "changed" }), "changed"),
      element("span", {}, element("i", { className: "not-finite" }), "NaN or infinite"),
    ),
  );

  constructor(choose: (index: number) => void) {
    const chooseCursor = () => {
      const bucket = this.plot.buckets[this.cursor ?? -1];
      return bucket && choose(bucket.index);
    };
    this.canvas.onmousemove = ({ offsetX }) =>
      this.moveTo(Math.floor((offsetX - MARGIN.left) / this.bucketPx));
    this.canvas.onclick = chooseCursor;
    this.canvas.onkeydown = ({ key, shiftKey }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") {
        this.moveTo((this.cursor ?? -1) + (key === "ArrowLeft" ? -1 : 1) * (shiftKey ? 10 : 1));
      } else if (key === "Enter") {
        chooseCursor();
      }
    };
    onRedraw(this.canvas, () => this.draw());
  }

  show(plot: Plot, [low, high]: Bounds): void {
    this.plot = plot;
    this.bounds = low < high ? [low, high] : [low - 1, low + 1];
    this.readout.value = "";
    this.draw();
  }

  private get bucketPx(): number {
    return (this.canvas.clientWidth - MARGIN.left - MARGIN.right) / this.plot.buckets.length;
  }

  private moveTo(place: number): void {
    this.cursor = clamp(place, 0, this.plot.buckets.length - 1);
    const bucket = this.plot.buckets[this.cursor];
    const values = bucket?.low.map((low, i) =>
      this.plot.step === 1 || low === null
        ? bucket.texts[i]
        : [...new Set([low, bucket.high[i] ?? low])].map(formatNumber).join(" to "),
    );
    this.readout.value = bucket
      ? `${this.plot.step > 1 ? "around " : ""}[${bucket.index}] = ${values?.join(", ")}`
      : "";
    this.draw();
  }

  private draw(): void {
    const context = freshContext(this.canvas);
    const { buckets } = this.plot;
    const [low, high] = this.bounds;
    const [right, bottom] = [
      this.canvas.clientWidth - MARGIN.right,
      this.canvas.clientHeight - MARGIN.bottom,
    ];
    const x = (place: number) => MARGIN.left + (place + 0.5) * this.bucketPx;
    const y = (value: number) =>
      bottom - clamp((value - low) / (high - low), 0, 1) * (bottom - MARGIN.top);

    context.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    for (let tick = 0; tick <= TICKS; tick++) {
      const value = low + ((high - low) * tick) / TICKS;
      const place = Math.round(((buckets.length - 1) * tick) / TICKS);
      context.fillStyle = themeColour("rule");
      context.fillRect(MARGIN.left, Math.round(y(value)), right - MARGIN.left, 1);
      context.fillStyle = themeColour("dim");
      context.textAlign = "right";
      context.fillText(formatNumber(Number(value.toPrecision(4))), MARGIN.left - 6, y(value) + 4);
      context.textAlign = tick === TICKS ? "right" : "center";
      context.fillText(String(buckets[place]?.index ?? ""), x(place), bottom + 22);
    }
    buckets.forEach(({ mark }, place) => {
      if (mark > Mark.Plain) {
        context.fillStyle = themeColour(mark === Mark.Changed ? "changed" : "not-finite");
        context.fillRect(x(place - 0.5), bottom + 3, Math.max(this.bucketPx, 3), 6);
      }
    });
    buckets[0]?.low.forEach((_, channel, { length }) => {
      context.strokeStyle = themeColour(
        length === 1 ? "line-z" : (CHANNEL_COLOURS[channel % CHANNEL_COLOURS.length] ?? ""),
      );
      context.beginPath();
      buckets.forEach((bucket, place) => {
        [bucket.low[channel], bucket.high[channel]].forEach(
          (value) => typeof value === "number" && context.lineTo(x(place), y(value)),
        );
      });
      context.stroke();
    });
    if (this.cursor !== undefined) {
      context.fillStyle = themeColour("dim");
      context.fillRect(x(this.cursor), MARGIN.top, 1, bottom - MARGIN.top);
    }
  }
}
