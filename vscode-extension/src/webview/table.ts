import type { Table } from "../protocol";
import { element } from "./dom";

/** A page of elements. The index of each is a button that chooses it. */
export function tableOf(
  { columns, rows }: Table,
  choose: (index: number) => void,
): HTMLTableElement {
  const head = element(
    "tr",
    {},
    ...["index", ...columns].map((name) => element("th", { scope: "col" }, name)),
  );
  const body = rows.map(({ index, cells, changed }) =>
    element(
      "tr",
      { onclick: () => choose(index) },
      element(
        "th",
        { scope: "row" },
        element(
          "button",
          { className: "link", title: "Go to the store that wrote this" },
          String(index),
        ),
      ),
      ...cells.map((text, i) =>
        element(
          "td",
          changed[i] ? { className: "changed", title: "Changed since the last stop" } : {},
          text,
        ),
      ),
    ),
  );
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}
