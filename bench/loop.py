"""Times the ways to a stop after 10^8 turns of one work-item's loop, beside a run with no stop."""

from pathlib import Path

from adapter import Adapter, Json
from measure import CLDB, SCRATCH, timed

TURNS = 10**8
KERNEL = """\
uint churn(global const uint *table, uint turns) {
  uint state = 1;
  for (uint i = 0; i < turns; i++)
    state = state * 1664525 + table[state >> 24];
  return state;
}
kernel void task(global uint *table, uint turns) {
  uint state = churn(table, turns);
  table[0] = state;
}
"""
TURN, CALL, AFTER = 4, 8, 9
WAYS: dict[str, tuple[str, list[Json], str]] = {
    "after it": ("continue", [{"line": AFTER}], "turns"),
    "step over": ("next", [], "turns"),
    "condition": ("continue", [{"line": TURN, "condition": "i + 1 == turns"}], "i + 1"),
    "hit count": ("continue", [{"line": TURN, "hitCondition": str(TURNS)}], "i + 1"),
}


def at_the_call() -> Adapter:
    source = Path(SCRATCH.name, "task.cl")
    source.write_text(KERNEL)
    arguments = {"table": {"count": 256, "fill": 12345}, "turns": TURNS}
    adapter = Adapter(CLDB, {"source": str(source), "globalSize": [1], "kernelArgs": arguments}, source, {"line": CALL})
    adapter.await_stop()
    return adapter


def plain() -> float:
    with at_the_call() as adapter:
        adapter.set_breakpoints([])
        return timed(lambda: adapter.request("continue", threadId=adapter.thread)) + timed(adapter.await_end)


def to_stop(motion: str, breakpoints: list[Json], turns: str) -> float:
    with at_the_call() as adapter:
        adapter.set_breakpoints(breakpoints)
        seconds = timed(lambda: adapter.step(motion))
        assert adapter.console(turns) == str(TURNS)
        return seconds


def report() -> None:
    print("loop:")
    bottom = plain()
    for name, way in WAYS.items():
        top = to_stop(*way)
        print(f"  {name:<11} {top:9.4f} s / {bottom:9.4f} s = {top / bottom:7.2f}", flush=True)
