import type { LaunchRow } from "../protocol";
import { hostLine, listen, loader, Mover, remember, request } from "./bridge";
import { element } from "./dom";
import { cell, List } from "./list";

/** Stands for the end of the list, which is where a stop in the host is. */
const LAST = Number.MAX_SAFE_INTEGER;
/** Red is left to findings. */
const HUES = [250, 150, 320, 95, 200, 285];

const filter = element("input", {
  type: "search",
  placeholder: "Filter by kernel, buffer or finding",
  ariaLabel: "Filter",
  className: "wide",
});
const findingsOnly = element("input", { type: "checkbox" });
const status = element("span", { className: "status", role: "status" });
const mover = new Mover();

const kernels: string[] = [];
let isStopped = false;
let isNewStop = false;
/** The index of the row that the run is stopped in. */
let current: number | undefined;

/** A hue for each kernel, so that the rhythm of a host's loop shows. */
function hueOf(kernel: string): number | undefined {
  if (!kernels.includes(kernel)) {
    kernels.push(kernel);
  }
  return HUES[kernels.indexOf(kernel) % HUES.length];
}

function findingLink({ index }: LaunchRow, text: string, finding: number): HTMLElement {
  const onclick = (event: Event) => {
    event.stopPropagation();
    mover.move("cldb/goTo", { command: index, finding });
  };
  return element("button", { className: "link finding", title: "Go to it", onclick }, text);
}

const list = new List<LaunchRow & { isCurrent: boolean }>({
  label: "Launches and transfers. Enter goes there.",
  draw: (row) => {
    const dot = cell("dot", "");
    dot.style.setProperty("--hue", String(row.launch && hueOf(row.name)));
    return element(
      "div",
      { className: row.launch ? "launch" : "transfer", ariaCurrent: String(row.isCurrent) },
      dot,
      cell("number", String(row.launch ?? "")),
      cell("name", row.name),
      ...row.findings.map((text, place) => findingLink(row, text, place)),
      element("span", { className: "args", title: row.details }, row.details),
      hostLine(row.line),
    );
  },
  reload: () => reload(),
  choose: ({ index }) => mover.move("cldb/goTo", { command: index }),
});

const reload = loader(status, async () => {
  const follows = isNewStop;
  isNewStop = false;
  const load = (around?: number) =>
    request("cldb/launches", {
      filter: filter.value,
      findingsOnly: findingsOnly.checked,
      ...list.span,
      around,
    });
  let page = await load();
  const here = page.current?.index ?? LAST;
  // Steps within one launch leave the list where the user has scrolled it.
  const hasMoved = follows && (here !== current || here === LAST);
  if (hasMoved) {
    current = here;
    page = await load(here);
  }
  const rows = page.rows.map((row) => ({ ...row, isCurrent: isStopped && row.index === current }));
  list.show(
    { ...page, rows },
    hasMoved ? rows.findLastIndex(({ index }) => index <= here) : undefined,
  );
  const count =
    page.matching === 1 ? "1 launch or transfer" : `${page.matching} launches and transfers`;
  status.textContent = page.limit ? `${count}; ${page.limit}` : count;
});

remember("filter", filter);
remember("findingsOnly", findingsOnly);
filter.oninput = findingsOnly.oninput = () => {
  list.reset();
  reload();
};
document.body.append(
  element(
    "div",
    { className: "bar" },
    filter,
    element("label", {}, findingsOnly, "With findings"),
    status,
  ),
  list.root,
  mover.note,
);

listen((notice) => {
  if (notice.kind === "state") {
    isNewStop = isStopped = notice.state.phase === "stopped";
    if (notice.state.phase === "running") {
      // A step is over before anyone could read a new list, and a long run is polled.
      mover.running();
      return;
    }
  }
  reload();
});
