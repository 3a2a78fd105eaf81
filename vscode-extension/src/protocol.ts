/** The custom DAP requests that `cldb.dap.views` answers. docs/vscode.md describes them. */
export interface Requests {
  "cldb/stop": [object, StopView];
  "cldb/pin": [{ pinned: boolean }, void];
  "cldb/capture": [{ folder: string }, { launchFile: string }];
  "cldb/checks": [object, { checks: CheckView[] }];
  "cldb/edited": [{ path: string }, { edited: boolean }];
  "cldb/launches": [LaunchQuery, LaunchPage];
  "cldb/origin": [object, Way];
  "cldb/goTo": [Destination, void];
  "cldb/keep": [{ folder: string; bytes: number; first?: string }, void];
  "cldb/buffers": [{ kept?: string }, { buffers: BufferView[] }];
  "cldb/map": [{ expression: string; frameId?: number; window?: Rectangle }, Raster];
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
  /** A kernel's. `atFault` holds at a mistake of the host's too. */
  fault?: Fault;
  atFault: boolean;
  note?: string;
  /** The run has gone on from here, so nothing can be changed. */
  past: boolean;
  /** The last motion could not be made, and the note says why. */
  stayed: boolean;
  /** `cldb/origin` has the way that led here. */
  atOrigin: boolean;
}

export interface PlacedMessage {
  message: string;
  source: Source;
  line: number;
  column: number;
}

/** Also the body of the event `cldb/fault`, which comes once for each kind and place. */
export interface Fault extends PlacedMessage {
  kind: string;
  /** A race's other access, or where an uninitialized value began. */
  related?: PlacedMessage;
}

export interface CheckView {
  kind: string;
  state: "on" | "reported" | "in spots" | "off";
  description: string;
}

export interface Profile {
  name: string;
  subGroupSize: number;
  lockstep: boolean;
  chaos?: string;
}

/** A `command` is a row's index, and a `finding` counts that row's from 0. */
export type Destination =
  | { workItem: number[] }
  | { endOfLaunch: true }
  | { hop: number }
  | { command: number; finding?: number };

export interface LaunchQuery extends Span {
  filter: string;
  findingsOnly: boolean;
  /** In place of `start`: the page around the row with this index. */
  around?: number;
}

/** A launch or a transfer. */
export interface LaunchRow {
  index: number;
  /** Absent for a transfer. */
  launch?: number;
  name: string;
  details: string;
  /** The number of its call in the trace, or 0. */
  call: number;
  line?: HostLine;
  findings: string[];
}

export interface LaunchPage {
  start: number;
  rows: LaunchRow[];
  matching: number;
  current?: LaunchRow;
  /** How far back the history reaches, if that is not to the start of the run. */
  limit?: string;
}

/** The hops to a value's origin, latest first. Of a long way, those in the middle are left out. */
export interface Way {
  value: string;
  hops: { number: number; what: string; where: string }[];
  conclusion: string;
  /** The hop to the host's call in which the way ends, if it does. */
  end?: number;
}

/** The body of the event `cldb/runEnded`, which follows `cldb/keep`. */
export interface RunEnded {
  launches: LaunchPage;
  /** The folder, if it holds any buffers. Any adapter shows them when a request names it. */
  kept?: string;
  leftOut: number;
}

export interface LaunchView {
  kernel: string;
  number: number;
  profile: Profile;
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
  /** Present for a buffer of the run: the last that it was passed for, as `kernel.parameter`. */
  parameters?: string[];
}

/** How to read a buffer: as elements of so many scalars. */
export interface Layout {
  buffer: string;
  kept?: string;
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
  /** How many more columns a large struct would need. */
  leftOut: number;
  rows: { index: number; cells: string[]; changed: boolean[] }[];
}

export interface Plot {
  total: number;
  /** Each bucket stands for `step` elements, and has its extremes and the value at `index`. */
  step: number;
  buckets: {
    index: number;
    mark: Mark;
    low: (number | null)[];
    high: (number | null)[];
    texts: string[];
  }[];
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
  /** Where float32 cannot hold them: the same as float64, or as int64 for an integer type. */
  exact?: string;
  /** Of the channels, such as `ulong`. */
  types: string[];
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
  /** A race has those of both its commands. */
  lines: HostLine[];
}

export interface ApiObject {
  id: string;
  kind: string;
  parent?: string;
  references: number;
  /** The call that made it: its number in the trace, its name, and the host's line. */
  createdBy: number;
  createdIn?: string;
  line?: HostLine;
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
  /** In place of `start`: the page around the call with this number, or else the last page. */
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

/** The requests that a stop follows. */
export type Move = "cldb/goTo" | "cldb/writer";

/** What there is to say when a move has ended. */
export type Arrival = Pick<StopView, "note" | "stayed">;

/** Where the followed run is. */
export type RunState =
  | { phase: "stopped"; launch?: LaunchView }
  | { phase: "running" }
  | { phase: "ended"; hasBuffers: boolean; leftOut: number };

/** From a webview to the extension. */
export type PageMessage =
  | { kind: "ready" }
  | { kind: "request"; id: number; command: Command; args: object }
  | { kind: "move"; id: number; command: Move; args: object }
  | { kind: "open"; line: HostLine };

/** From the extension to a webview. */
export type Notice =
  | { kind: "answer"; id: number; body?: unknown; error?: string }
  | { kind: "state"; state: RunState }
  | { kind: "showBuffer"; name: string }
  | { kind: "changed" }
  | { kind: "showCall"; number: number };
