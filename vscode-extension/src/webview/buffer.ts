import { type BufferView, type LaunchView, type Layout, Mark, type RunState } from "../protocol";
import { choices, listen, loader, Mover, request } from "./bridge";
import type { Bounds } from "./cells";
import { boundsOf, Chart } from "./chart";
import { button, element, labelled, options } from "./dom";
import { Picture } from "./picture";
import { Rows } from "./table";

const SCALARS = [
  "char",
  "uchar",
  "short",
  "ushort",
  "int",
  "uint",
  "long",
  "ulong",
  "half",
  "float",
  "double",
];
const TABLE_ROWS = 128;

type Mode = "Table" | "Plot" | "Picture";

const number = (name: string, placeholder: string, min?: string) =>
  element("input", {
    type: "number",
    name,
    placeholder,
    ariaLabel: name,
    min: min ?? "",
    step: min ? "1" : "any",
  });
const buffer = element("select", { name: "Buffer" });
const mode = element("select", { name: "View" }, ...options(["Table", "Plot", "Picture"]));
const scalar = element("select", { name: "Type" });
const channels = number("Channels", "", "1");
const width = number("Width", "auto", "1");
const start = number("From", "0", "0");
const count = number("Count", "all", "1");
const low = number("Lowest", "min");
const high = number("Highest", "max");
const status = element("p", { className: "status", role: "status" });
const mover = new Mover();
const toEnd = button("End of launch", "Run to the end of this launch, to see its results", () =>
  mover.move("cldb/goTo", { endOfLaunch: true }),
);
const content = element("div", { className: "content" });
const turn = (pages: number) => {
  start.value = String(Math.max(Number(start.value) + pages * TABLE_ROWS, 0));
  reload();
};

/** Each control, and the modes in which it is shown. */
const fields: [HTMLElement, Mode[]][] = [
  [labelled("Width", width), ["Picture"]],
  [labelled("From", start), ["Table", "Plot"]],
  [labelled("Count", count), ["Plot"]],
  [element("label", {}, "Range", low, high), ["Plot", "Picture"]],
  [
    element(
      "span",
      {},
      button("‹", "Previous page", () => turn(-1)),
      " ",
      button("›", "Next page", () => turn(1)),
    ),
    ["Table"],
  ],
];
const remembered = [mode, scalar, channels, width, start, count, low, high];

let state: RunState = { phase: "running" };
let launch: LaunchView | undefined;
let wanted = choices.get("wanted");
/** The kernel whose parameter is wanted. Outside its launches, the buffer is found through it. */
let wantedIn = choices.get("wantedIn");
/** The width that the last launch suggested, which stays when there is none. */
let likelyWidth = 0;
let shownWidth = 1;

const layout = (): Layout => ({
  buffer: buffer.value,
  scalar: scalar.value,
  channels: Number(channels.value),
});
const bounds = ([min, max]: Bounds): Bounds => [
  low.value ? Number(low.value) : min,
  high.value ? Number(high.value) : max,
];
const goToWriter = (index: number) => mover.move("cldb/writer", { ...layout(), index });

const rows = new Rows(goToWriter);
const chart = new Chart(goToWriter);
const picture = new Picture({
  label: "The buffer as a picture",
  marks: [
    [Mark.Changed, "changed"],
    [Mark.NotFinite, "NaN or infinite"],
  ],
  name: (index) =>
    `${buffer.value}[${index}] at (${index % shownWidth}, ${Math.floor(index / shownWidth)})`,
  choose: goToWriter,
  reload: () => reload(),
});

/** Each mode loads its content, and gives it with the number of elements. */
const modes: Record<Mode, () => Promise<[HTMLElement, number]>> = {
  async Table() {
    const table = await request("cldb/table", {
      ...layout(),
      start: Number(start.value),
      count: TABLE_ROWS,
    });
    rows.show(table);
    return [rows.root, table.total];
  },
  async Plot() {
    const plot = await request("cldb/plot", {
      ...layout(),
      start: Number(start.value),
      count: Number(count.value),
    });
    chart.show(plot, bounds(boundsOf(plot)));
    return [chart.root, plot.total];
  },
  async Picture() {
    const raster = await request("cldb/picture", {
      ...layout(),
      width: Number(width.value) || (launch ? 0 : likelyWidth),
      window: picture.window,
    });
    shownWidth = raster.width;
    likelyWidth = width.value ? 0 : raster.width;
    picture.show(raster, bounds([raster.low, raster.high]));
    return [picture.root, raster.total];
  },
};

/** Sets the controls as the user left them for this buffer, or else as its declaration suggests. */
function adopt(view: BufferView, name: string): void {
  const key = `${name} ${view.type}`;
  if (content.dataset.key !== key) {
    content.dataset.key = key;
    picture.window = undefined;
    likelyWidth = 0;
    scalar.replaceChildren(...options([...new Set([view.scalar, ...SCALARS])]));
    const isGrid = (launch?.globalSize.length ?? 1) > 1 && SCALARS.includes(view.scalar);
    const suggested: Record<string, string> = {
      View: view.imageWidth || isGrid ? "Picture" : "Table",
      Type: view.scalar,
      Channels: String(view.channels),
    };
    remembered.forEach(
      (control) =>
        (control.value = choices.get(`${key} ${control.name}`) ?? suggested[control.name] ?? ""),
    );
    scalar.disabled = channels.disabled = view.imageWidth !== undefined;
  }
}

function group(label: string, views: BufferView[]): HTMLOptGroupElement[] {
  const option = ({ name, parameters = [] }: BufferView) =>
    element(
      "option",
      { value: name },
      parameters.length ? `${name}: ${parameters.join(", ")}` : name,
    );
  return views.length ? [element("optgroup", { label }, ...views.map(option))] : [];
}

/** Fills the list of buffers, and chooses from it. */
function choose(views: BufferView[]): BufferView | undefined {
  const listed = JSON.stringify(views);
  if (buffer.dataset.listed !== listed) {
    buffer.dataset.listed = listed;
    buffer.replaceChildren(
      ...group(
        "This launch",
        views.filter(({ parameters }) => !parameters),
      ),
      ...group(
        "The whole run",
        views.filter(({ parameters }) => parameters),
      ),
    );
  }
  const parameter = `${wantedIn}.${wanted}`;
  const asWanted =
    views.find(({ name }) => name === wanted) ??
    views.find(({ parameters }) => parameters?.includes(parameter));
  const view = asWanted ?? views[0];
  if (view) {
    buffer.value = view.name;
    const isOwn = launch && !view.parameters;
    if (isOwn && asWanted) {
      wantedIn = launch?.kernel;
      choices.set("wantedIn", wantedIn ?? "");
    }
    const name = isOwn ? `${launch?.kernel}.${view.name}` : view.name;
    adopt(view, view.parameters?.includes(parameter) ? parameter : name);
  }
  return view;
}

function advice(): string {
  if (state.phase !== "ended") {
    return "Click one to go to the store that wrote it.";
  }
  return `As the run left them.${state.leftOut ? ` There was no room to keep ${state.leftOut} of its buffers.` : ""}`;
}

const reload = loader(status, async () => {
  if (state.phase === "running") {
    status.textContent ||= "Buffers appear when the program stops.";
    return;
  }
  const hasBuffers = state.phase === "stopped" || state.hasBuffers;
  const view = choose(hasBuffers ? (await request("cldb/buffers", {})).buffers : []);
  if (!view) {
    content.replaceChildren();
    status.textContent = hasBuffers
      ? "This run has no buffers."
      : "The run has ended, and left no buffers.";
    return;
  }
  fields.forEach(([field, shownIn]) => (field.hidden = !shownIn.includes(mode.value as Mode)));
  const [root, total] = await modes[mode.value as Mode]();
  if (content.firstChild !== root) {
    content.replaceChildren(root);
  }
  status.textContent = `${view.type}, ${view.bytes} bytes, ${total} elements. ${advice()}`;
});

function want(name: string): void {
  wanted = name;
  choices.set("wanted", name);
  reload();
}

buffer.onchange = () => want(buffer.value);
for (const control of remembered) {
  control.onchange = () => {
    choices.set(`${content.dataset.key} ${control.name}`, control.value);
    if (control === scalar || control === channels) {
      likelyWidth = 0;
    }
    if (control !== low && control !== high) {
      picture.window = undefined;
    }
    reload();
  };
}
const always = [buffer, mode, scalar, channels].map((control) => labelled(control.name, control));
document.body.append(
  element("div", { className: "bar" }, ...always, ...fields.map(([field]) => field), toEnd),
  status,
  content,
  mover.note,
);

listen((notice) => {
  if (notice.kind === "showBuffer") {
    want(notice.name);
  } else if (notice.kind === "state") {
    state = notice.state;
    launch = state.phase === "stopped" ? state.launch : undefined;
    document.body.classList.toggle("stale", state.phase === "running");
    if (state.phase === "running") {
      mover.running();
    } else {
      toEnd.disabled = !launch;
    }
    reload();
  }
});
