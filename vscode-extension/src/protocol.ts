/** The custom DAP requests that `cldb.dap.views` answers. docs/vscode.md describes them. */
export interface Requests {
  "cldb/stop": [object, StopView];
  "cldb/pin": [{ pinned: boolean }, void];
  "cldb/capture": [{ folder: string }, { launchFile: string }];
  "cldb/map": [{ expression: string; window?: Rectangle }, Raster];
  "cldb/table": [Layout & Span, Table];
  "cldb/plot": [Layout & Span, Plot];
  "cldb/picture": [Layout & { width: number; window?: Rectangle }, Raster];
  "cldb/writer": [Layout & { index: number }, void];
  "cldb/host": [object, HostView];
  "cldb/trace": [TraceQuery, TracePage];
  "cldb/programSource": [{ id: string }, ProgramSource];
}

export type Command = keyof Requests;
export type Arguments<C extends Command> = Requests[C][0];
export type Answer<C extends Command> = Requests[C][1];

export interface Source {
  name: string;
  path?: string;
  sourceReference?: number;
}

export interface StopView {
  /** Absent at a stop in a host's API call. */
  launch?: LaunchView;
  fault?: { kind: string; message: string; source: Source; line: number; column: number };
}

export interface LaunchView {
  kernel: string;
  number: number;
  workItem: number[];
  pinned: boolean;
  offset: number[];
  globalSize: number[];
  localSize: number[];
  buffers: BufferView[];
}

export interface BufferView {
  name: string;
  type: string;
  bytes: number;
  /** The layout that its declaration gives. */
  scalar: string;
  channels: number;
  /** Present for an image, whose layout is fixed. */
  imageWidth?: number;
}

/** How to read a buffer: as elements of so many scalars. */
export interface Layout {
  buffer: string;
  scalar: string;
  channels: number;
}

export interface Span {
  start: number;
  count: number;
}

export interface Table {
  total: number;
  columns: string[];
  rows: { index: number; cells: string[]; changed: boolean[] }[];
}

export interface Plot {
  total: number;
  /** Each bucket stands for `step` elements, and has its extremes for each channel. */
  step: number;
  buckets: { index: number; mark: Mark; low: (number | null)[]; high: (number | null)[] }[];
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What is notable about an item, in rising order. */
export enum Mark {
  Absent,
  Plain,
  Changed,
  NotFinite,
  Fault,
}

/**
 * A window of `total` items laid out in rows of `width`. Each cell stands for `step` by `step`
 * items and shows the most notable of them. The arrays are little-endian, in base64.
 */
export interface Raster {
  total: number;
  width: number;
  window: Rectangle;
  step: number;
  columns: number;
  rows: number;
  channels: number;
  low: number;
  high: number;
  /** How many items of the window have each mark. */
  counts: number[];
  /** float32, `channels` for each cell. */
  values: string;
  /** uint8. */
  marks: string;
  /** int32: which item of the cell is shown, as `x + y * step`. */
  picks: string;
}

/** The host's line. It has a path only if its file is here. */
export interface HostLine {
  place: string;
  path?: string;
  number: number;
}

export interface Problem {
  severity: "error" | "warning";
  call: string;
  callNumber: number;
  result: string;
  explanation: string;
  count: number;
  line?: HostLine;
}

export interface ApiObject {
  id: string;
  kind: string;
  parent?: string;
  references: number;
  properties: Record<string, string>;
}

export interface HostView {
  problems: Problem[];
  objects: ApiObject[];
}

export interface ProgramSource {
  /** Absent if no one source makes up most of the text. */
  source?: Source;
  text: string;
}

export interface TraceQuery extends Span {
  filter: string;
  failedOnly: boolean;
  /** In place of `start`: the page around the call with this number. */
  around?: number;
}

export interface Call {
  number: number;
  call: string;
  args: string;
  result: string;
  failed: boolean;
  durationNs: number;
  line?: HostLine;
}

export interface TracePage {
  start: number;
  calls: Call[];
  matching: number;
  dropped: number;
}

/** A file, or the text that no file holds. */
export interface KeptSource {
  name: string;
  path?: string;
  text?: string;
}

/** The body of the event `cldb/hostEnded`: what the views keep when the adapter is gone. */
export interface HostEnded {
  problems: Problem[];
  /** What the host built. Its objects have ended with it. */
  sources: KeptSource[];
  trace: TracePage;
}

/** From a webview to the extension. */
export type PageMessage =
  | { kind: "ready" }
  | { kind: "request"; id: number; command: Command; args: object }
  | { kind: "focus"; workItem: number[] };

/** From the extension to a webview. */
export type Notice =
  | { kind: "answer"; id: number; body?: unknown; error?: string }
  | { kind: "launch"; launch?: LaunchView }
  | { kind: "showBuffer"; name: string }
  | { kind: "traceChanged" }
  | { kind: "showCall"; number: number };
