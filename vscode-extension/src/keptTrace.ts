import type { TracePage, TraceQuery } from "./protocol";

/** Answers a query from the last calls of a host that has ended, as the adapter did while it ran. */
export function pageOf(kept: TracePage, query: TraceQuery): TracePage {
  const wanted = query.filter.toLowerCase();
  const calls = kept.calls.filter(
    ({ call, args, result, failed }) =>
      (failed || !query.failedOnly) && `${call} ${args} ${result}`.toLowerCase().includes(wanted),
  );
  const start =
    query.around === undefined
      ? query.start
      : Math.max(calls.findIndex(({ number }) => number === query.around) - (query.count >> 1), 0);
  return {
    start,
    calls: calls.slice(start, start + query.count),
    matching: calls.length,
    dropped: kept.dropped + kept.start,
  };
}
