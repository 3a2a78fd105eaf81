// Answers queries from what a run has left, as the adapter did while it ran.
import type { LaunchPage, LaunchQuery, Span, TracePage, TraceQuery } from "./protocol";

function holds(wanted: string, ...texts: (string | undefined)[]): boolean {
  return texts.join(" ").toLowerCase().includes(wanted.toLowerCase());
}

/** The rows are in the order of their keys. */
function pageOf<Row>(rows: Row[], key: (row: Row) => number, query: Span & { around?: number }) {
  const { around, count } = query;
  const before = rows.filter((row) => key(row) < (around ?? 0)).length;
  const start =
    around === undefined
      ? query.start
      : Math.max(Math.min(before - (count >> 1), rows.length - count), 0);
  return { start, rows: rows.slice(start, start + count), matching: rows.length };
}

export function callsIn(kept: TracePage, query: TraceQuery): TracePage {
  const matching = kept.calls.filter(
    ({ call, args, result, failed, line }) =>
      (failed || !query.failedOnly) && holds(query.filter, call, args, result, line?.place),
  );
  const { rows: calls, ...page } = pageOf(matching, ({ number }) => number, query);
  return { ...page, calls, dropped: kept.dropped + kept.start };
}

export function launchesIn(kept: LaunchPage, query: LaunchQuery): LaunchPage {
  const matching = kept.rows.filter(
    ({ launch, name, details, line, findings }) =>
      (findings.length > 0 || !query.findingsOnly) &&
      holds(
        query.filter,
        launch ? `launch ${launch}:` : "",
        name + details,
        line?.place,
        ...findings,
      ),
  );
  const limit = kept.start > 0 ? `the last ${kept.rows.length} are kept` : kept.limit;
  return { ...pageOf(matching, ({ index }) => index, query), limit };
}
