"""The benchmark's single measurements. Times are in seconds."""

import functools
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from unittest import mock

from adapter import Adapter

HERE = Path(__file__).resolve().parent
SOURCE = HERE / "kernels.cl"
CLDB = os.environ.get("CLDB", str(HERE.parent / "bin" / "cldb"))
SCRATCH = tempfile.TemporaryDirectory(prefix="cldb-bench-")
REPEATS = "9"

# For each kernel, a condition that depends on its data and is never true.
NEVER = {
    "saxpy": "x[i] < 0.0f",
    "sgemm": "isnan(sum)",
    "reduce": "scratch[lid] + half_size == scratch[lid]",
    "sobel": "gx.x > 5000",
    "mandelbrot": "next > 100.0f",
    "nbody": "inverse > 11.0f",
    "histogram": "partial[lid] > 1024",
    "photons": "p->direction > 1.0f",
}
LAST_GROUP = "get_group_id(0) == get_num_groups(0) - 1 && get_group_id(1) == get_num_groups(1) - 1"
LAST_ITEM = "get_global_id(0) == get_global_size(0) - 1 && get_global_id(1) == get_global_size(1) - 1"


@functools.cache
def host(name: str = "host") -> str:
    program = f"{SCRATCH.name}/{name}"
    flags = ["-O2", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "-o", program, str(HERE / f"{name}.c"), "-lOpenCL", "-lm"], check=True)
    return program


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _later_launch(kernel: str, output: str) -> float:
    found = re.search(rf"^{kernel} \S+ \S+ (\S+)$", output, re.MULTILINE)
    assert found, output
    return float(found[1])


def warm(kernel: str, wrapper: Sequence[str], scale: str = "full") -> float:
    command = [*wrapper, host(), str(SOURCE), kernel, REPEATS, scale]
    return _later_launch(kernel, subprocess.check_output(command, text=True))


def cold(kernel: str, wrapper: Sequence[str]) -> float:
    command = [*wrapper, host(), str(SOURCE), kernel, "0", "small"]
    return timed(lambda: subprocess.check_output(command))


def _line(mark: str) -> int:
    return next(n for n, text in enumerate(SOURCE.read_text().splitlines(), 1) if re.search(rf"@{mark}\b", text))


def _debug(kernel: str, condition: str | None = None, mark: str | None = None) -> Adapter:
    config = {"program": host(), "args": [str(SOURCE), kernel, REPEATS]}
    return Adapter(CLDB, config, SOURCE, {"line": _line(mark or kernel), "condition": condition})


def armed(kernel: str) -> float:
    # The opposite must stop, late in the launch, or nothing was armed.
    with _debug(kernel, f"!({NEVER[kernel]}) && {LAST_GROUP}") as proof:
        proof.await_stop()
    with _debug(kernel, NEVER[kernel]) as adapter:
        adapter.await_end()
    return _later_launch(kernel, adapter.output)


def feel() -> tuple[float, float]:
    """The time to the first stop, and the median time of a step with its variables."""
    host()
    start = time.perf_counter()
    with _debug("sgemm") as adapter:
        adapter.await_stop()
        first_stop = time.perf_counter() - start
        adapter.set_breakpoints([])
        steps = [timed(lambda: adapter.step("next")) + timed(adapter.read_locals) for _ in range(200)]
    return first_stop, statistics.median(steps)


def history(kernel: str) -> tuple[float, float, float]:
    """From the last work-item: a step back, the slowest of some moves of the focus, and the way back."""
    with _debug(kernel, LAST_ITEM, f"{kernel}_end") as adapter:
        adapter.await_stop()
        size = [int(adapter.console(f"get_global_size({d})").split()[0]) for d in (0, 1)]
        steps = []
        for _ in range(5):
            steps.append(timed(lambda: adapter.step("stepBack")))
            adapter.step("continue")

        def focus(share: float) -> None:
            adapter.console(":focus " + ",".join(str(int(share * (n - 1))) for n in size))
            adapter.await_stop()

        moves = [(timed(functools.partial(focus, share)), timed(lambda: focus(1))) for share in (0.75, 0.5, 0.25, 0)]
        return statistics.median(steps), max(away for away, _ in moves), moves[-1][1]


def peak_memory(items: int, elements: int) -> float:
    """Megabytes beyond the buffer, for a stop at the last work-item and a move back to the first."""
    source = Path(SCRATCH.name, "fill.cl")
    source.write_text(f"kernel void fill(global int *out) {{\n  out[get_global_id(0) % {elements}] = 1;\n}}\n")
    config = {"source": str(source), "globalSize": [items], "kernelArgs": {"out": {"count": elements}}}
    with Adapter(CLDB, config, source, {"line": 2, "condition": LAST_ITEM}) as adapter:
        adapter.await_stop()
        adapter.console(":focus 0")
        adapter.await_stop()
        assert adapter.console(f"out[{elements - 1}]") == "0"
        return adapter.peak_megabytes() - elements * 4 / 2**20


def without_history(measurement: Callable[[], float]) -> float:
    options = os.environ.get("CLDB_JAVA_OPTIONS", "") + " -Dcldb.history=off"
    with mock.patch.dict(os.environ, CLDB_JAVA_OPTIONS=options):
        return measurement()


def debugged_calls() -> float:
    with _debug("tick", mark="reap") as adapter:
        adapter.await_end()
    return _later_launch("tick", adapter.output)


def _simulate(cells: int, steps: int) -> Adapter:
    config = {"program": host("simulation"), "args": [str(SOURCE), str(cells), str(steps)]}
    return Adapter(CLDB, config, SOURCE, {"line": _line("reap"), "condition": "@(0)"})


def _steps_time(adapter: Adapter) -> float:
    """Lets the host end, which checks its result."""
    adapter.set_breakpoints([])
    adapter.request("continue", threadId=adapter.thread)
    adapter.await_end()
    return float(adapter.output.split("steps ")[1].split()[0])


def simulation() -> float:
    """The time of 1,000 launches of a million work-items under the debugger."""
    with _simulate(2**20, 1000) as adapter:
        adapter.await_stop()
        return _steps_time(adapter)


def simulations_past() -> tuple[float, float, float]:
    """After those launches: :writer across them all, the slowest of some :launch N, and their own time."""
    with _simulate(2**20, 1000) as adapter:
        adapter.await_stop()

        def go(command: str, launch: int) -> float:
            def move() -> None:
                adapter.console(command)
                adapter.await_stop()

            seconds = timed(move)
            assert adapter.console("@launch") == str(launch), adapter.output
            return seconds

        writer = go(":writer cells[77]", 1)
        moves = []
        for launch in range(990, 1, -47):
            moves.append(go(f":launch {launch}", launch))
            assert adapter.console("cells[0]") == str(launch - 2)
        return writer, max(moves), _steps_time(adapter)


def recording(cells: int, steps: int, *options: str) -> tuple[int, float, float]:
    """The bytes of a recording of so many launches, and their time with it and without."""

    def run(*more: str) -> float:
        command = [CLDB, "exec", *options, *more, "--", host("simulation"), str(SOURCE), str(cells), str(steps)]
        return float(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()[1])

    with tempfile.TemporaryDirectory(dir=SCRATCH.name) as folder:
        recorded = run("--record", folder)
        replay = subprocess.run([CLDB, "run", folder], capture_output=True, text=True, check=True)
        assert "differ" not in replay.stderr and "early" not in replay.stderr, replay.stderr
        return sum(file.stat().st_size for file in Path(folder).iterdir()), recorded, run()


def memory_after(launches: int) -> float:
    """The debugger's peak in megabytes, after so many small launches."""
    with _simulate(256, launches) as adapter:
        adapter.await_stop()
        return adapter.peak_megabytes()
