import type { Call, TracePage } from "../protocol";
import { listen, loader, request } from "./bridge";
import { clamp, element } from "./dom";

/** As in style.css. Only the rows in sight exist, so a million calls cost no more than twenty. */
const ROW_PX = 22;
const SPARE_ROWS = 10;

const filter = element("input", {
  type: "search",
  placeholder: "Filter by call, object or result",
  ariaLabel: "Filter",
  className: "wide",
});
const failedOnly = element("input", { type: "checkbox" });
const status = element("span", { className: "status", role: "status" });
const rows = element("div", { className: "rows" });
const spacer = element("div", {}, rows);
const list = element(
  "div",
  { className: "content", tabIndex: 0, role: "listbox", ariaLabel: "OpenCL calls" },
  spacer,
);
const detail = element("output", { className: "detail", ariaLive: "polite" });

let page: TracePage = { start: 0, calls: [], matching: 0, dropped: 0 };
let selected: number | undefined;
let wantedCall: number | undefined;

function duration(nanoseconds: number): string {
  return nanoseconds < 1e6
    ? `${Math.round(nanoseconds / 1e3)} µs`
    : `${(nanoseconds / 1e6).toFixed(1)} ms`;
}

function row(call: Call, index: number): HTMLElement {
  const cell = (className: string, text: string) => element("span", { className }, text);
  return element(
    "div",
    {
      role: "option",
      className: call.failed ? "call failed" : "call",
      ariaSelected: String(index === selected),
      onclick: () => select(index),
    },
    cell("number", String(call.number)),
    cell("name", call.call),
    cell("args", call.args),
    cell("result", call.result),
    cell("line", call.line?.place ?? ""),
    cell("time", duration(call.durationNs)),
  );
}

function draw(): void {
  spacer.style.height = `${page.matching * ROW_PX}px`;
  rows.style.top = `${page.start * ROW_PX}px`;
  rows.replaceChildren(...page.calls.map((call, i) => row(call, page.start + i)));
  const call = page.calls[(selected ?? -1) - page.start];
  const text = call
    ? `${call.call}(${call.args}) = ${call.result}`
    : selected === undefined
      ? ""
      : detail.value;
  if (detail.value !== text) {
    detail.value = text;
  }
  status.textContent = `${page.matching} ${page.matching === 1 ? "call" : "calls"}${page.dropped ? `, after ${page.dropped} that are not kept` : ""}`;
}

function select(index: number): void {
  selected = clamp(index, 0, page.matching - 1);
  draw();
  list.scrollTop = clamp(
    list.scrollTop,
    (selected + 1) * ROW_PX - list.clientHeight,
    selected * ROW_PX,
  );
}

const reload = loader(status, async () => {
  const around = wantedCall;
  wantedCall = undefined;
  const start = Math.max(Math.floor(list.scrollTop / ROW_PX) - SPARE_ROWS, 0);
  const count = Math.ceil(list.clientHeight / ROW_PX) + 2 * SPARE_ROWS;
  page = await request("cldb/trace", {
    filter: filter.value,
    failedOnly: failedOnly.checked,
    start,
    count,
    around,
  });
  const place = page.calls.findIndex(({ number }) => number === around);
  if (place >= 0) {
    select(page.start + place);
  } else {
    draw();
  }
});

filter.oninput = failedOnly.onchange = () => {
  selected = undefined;
  list.scrollTop = 0;
  reload();
};
list.onscroll = reload;
list.onkeydown = (event) => {
  const screen = Math.floor(list.clientHeight / ROW_PX);
  const moves: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -screen,
    PageDown: screen,
    Home: -Infinity,
    End: Infinity,
  };
  const move = moves[event.key];
  if (move) {
    event.preventDefault();
    select((selected ?? -1) + move);
  }
};
window.onresize = reload;
document.body.append(
  element(
    "div",
    { className: "bar" },
    filter,
    element("label", {}, failedOnly, "Failed only"),
    status,
  ),
  list,
  detail,
);

listen((notice) => {
  if (notice.kind === "showCall") {
    filter.value = "";
    failedOnly.checked = false;
    wantedCall = notice.number;
  }
  reload();
});
