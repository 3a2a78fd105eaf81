import { type BufferView, type LaunchView, type Layout, Mark } from "../protocol";
import { choices, listen, loader, request, showFailure } from "./bridge";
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

let launch: LaunchView | undefined;
let wanted = choices.get("wanted");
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
const goToWriter = (index: number) =>
  void request("cldb/writer", { ...layout(), index }).catch((error) => showFailure(status, error));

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
      width: Number(width.value),
      window: picture.window,
    });
    shownWidth = raster.width;
    picture.show(raster, bounds([raster.low, raster.high]));
    return [picture.root, raster.total];
  },
};

/** Sets the controls as the user left them for this buffer, or else as its declaration suggests. */
function adopt(view: BufferView, { kernel, globalSize }: LaunchView): void {
  const key = `${kernel} ${view.name} ${view.type}`;
  if (content.dataset.key !== key) {
    content.dataset.key = key;
    picture.window = undefined;
    scalar.replaceChildren(...options([...new Set([view.scalar, ...SCALARS])]));
    const isFlat = !view.imageWidth && (globalSize.length === 1 || !SCALARS.includes(view.scalar));
    const suggested: Record<string, string> = {
      View: isFlat ? "Table" : "Picture",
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

const reload = loader(status, async () => {
  const view = launch?.buffers.find(({ name }) => name === wanted) ?? launch?.buffers[0];
  if (!launch || !view) {
    status.textContent ||= "Buffers appear when a kernel stops.";
    return;
  }
  buffer.value = view.name;
  adopt(view, launch);
  fields.forEach(([field, shownIn]) => (field.hidden = !shownIn.includes(mode.value as Mode)));
  const [root, total] = await modes[mode.value as Mode]();
  if (content.firstChild !== root) {
    content.replaceChildren(root);
  }
  status.textContent = `${view.type}, ${view.bytes} bytes, ${total} elements. Click one to go to the store that wrote it.`;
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
    if (control !== low && control !== high) {
      picture.window = undefined;
    }
    reload();
  };
}
const always = [buffer, mode, scalar, channels].map((control) => labelled(control.name, control));
document.body.append(
  element("div", { className: "bar" }, ...always, ...fields.map(([field]) => field)),
  status,
  content,
);

listen((notice) => {
  if (notice.kind === "showBuffer") {
    want(notice.name);
  } else if (notice.kind === "launch") {
    launch = notice.launch;
    document.body.classList.toggle("stale", !launch);
    if (launch) {
      buffer.replaceChildren(...options(launch.buffers.map(({ name }) => name)));
    }
    reload();
  }
});
