import type { Call } from "../protocol";
import { hostLine, listen, loader, remember, request } from "./bridge";
import { element } from "./dom";
import { cell, List } from "./list";

/** Stands for the latest call, which is where a stop in the host is. */
const LAST = Number.MAX_SAFE_INTEGER;

const filter = element("input", {
  type: "search",
  placeholder: "Filter by call, object or result",
  ariaLabel: "Filter",
  className: "wide",
});
const failedOnly = element("input", { type: "checkbox" });
const status = element("span", { className: "status", role: "status" });
const detail = element("output", { className: "detail", ariaLive: "polite" });

/** Where the next load goes: to the stop's call, or to one that the user has asked for. */
let wanted: "stop" | number | undefined;
/** Steps within one launch leave the list where the user has scrolled it. */
let callOfStop: number | undefined;

function duration(nanoseconds: number): string {
  return nanoseconds < 1e6
    ? `${Math.round(nanoseconds / 1e3)} µs`
    : `${(nanoseconds / 1e6).toFixed(1)} ms`;
}

const list = new List<Call>({
  label: "OpenCL calls",
  draw: (call) =>
    element(
      "div",
      { className: call.failed ? "call failed" : "call" },
      cell("number", String(call.number)),
      cell("name", call.call),
      cell("args", call.args),
      cell("result", call.result),
      hostLine(call.line),
      cell("time", duration(call.durationNs)),
    ),
  reload: () => reload(),
  selected: (call) => {
    const text = call ? `${call.call}(${call.args}) = ${call.result}` : "";
    if (detail.value !== text) {
      detail.value = text;
    }
  },
});

/** The call of the stop, unless the list has gone there before. */
async function newCallOfStop(): Promise<number | undefined> {
  const query = { filter: "", findingsOnly: false, start: 0, count: 0 };
  const call = (await request("cldb/launches", query)).current?.call ?? LAST;
  const isNew = call === LAST || call !== callOfStop;
  callOfStop = call;
  return isNew ? call : undefined;
}

const reload = loader(status, async () => {
  const goal = wanted;
  wanted = undefined;
  const around = goal === "stop" ? await newCallOfStop() : goal;
  const load = () =>
    request("cldb/trace", {
      filter: filter.value,
      failedOnly: failedOnly.checked,
      ...list.span,
      around,
    });
  let page = await load();
  const placeOfGoal = () => page.calls.findIndex(({ number }) => number === around);
  if (typeof goal === "number" && placeOfGoal() < 0) {
    // Only a call that the user asks for outranks the filter.
    filter.value = "";
    failedOnly.checked = false;
    [filter, failedOnly].forEach((control) => control.dispatchEvent(new Event("input")));
    page = await load();
  }
  const nearest = page.calls.findLastIndex(({ number }) => number <= (around ?? 0));
  list.show({ ...page, rows: page.calls }, placeOfGoal() < 0 ? nearest : placeOfGoal());
  status.textContent = `${page.matching} ${page.matching === 1 ? "call" : "calls"}${page.dropped ? `, after ${page.dropped} that are not kept` : ""}`;
});

remember("filter", filter);
remember("failedOnly", failedOnly);
filter.oninput = failedOnly.oninput = () => {
  list.reset();
  reload();
};
document.body.append(
  element(
    "div",
    { className: "bar" },
    filter,
    element("label", {}, failedOnly, "Failed only"),
    status,
  ),
  list.root,
  detail,
);

listen((notice) => {
  if (notice.kind === "showCall") {
    wanted = notice.number;
  } else if (notice.kind === "state") {
    wanted = "stop";
  }
  reload();
});
