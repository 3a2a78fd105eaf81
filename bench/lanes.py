"""Times kernels that use lockstep or sub-group functions beside their forms with barriers.

Run as a program, it is the host: it prints the best time of each kernel that it is given.
"""

import subprocess
import sys
import time
from pathlib import Path

ITEMS = 2**22
GROUP = 256
REPEATS = 12
KERNELS = ("sum_lockstep", "scan_lockstep", "prefix_lockstep", "segments_lockstep", "running_lockstep",
           "sum_shuffles", "scan_shuffles", "sort_shuffles", "rank_ballot", "spread_reduction", "halve_votes")


def report(cldb: str) -> None:
    print("lanes:")
    for name in KERNELS:
        job, form = name.split("_")
        options = ["--like", "nvidia"] if form == "lockstep" else []
        command = [cldb, "exec", *options, "--", "/usr/bin/python3", __file__, name, f"{job}_barriers"]
        top, bottom = map(float, subprocess.check_output(command, text=True).split())
        print(f"  {name:<16} {top:9.4f} s / {bottom:9.4f} s = {top / bottom:7.2f}", flush=True)


def host(names: list[str]) -> None:
    import numpy as np
    import pyopencl as cl  # type: ignore

    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    program = cl.Program(context, Path(__file__).with_suffix(".cl").read_text()).build("-cl-std=CL3.0")
    values = np.random.default_rng().integers(0, 1000, ITEMS, dtype=np.int32)
    given = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    outputs = {name: cl.Buffer(context, cl.mem_flags.READ_WRITE, values.nbytes) for name in names}
    kernels = {name: cl.Kernel(program, name) for name in names}
    best = dict.fromkeys(names, float("inf"))
    for name in names * REPEATS:
        start = time.perf_counter()
        kernels[name](queue, (ITEMS,), (GROUP,), given, outputs[name]).wait()
        best[name] = min(best[name], time.perf_counter() - start)
    rows = values.reshape(-1, 32)
    halvings = sum((rows.max(1, keepdims=True) >> turn) > 40 for turn in range(5))
    results = {"sum": values.reshape(-1, GROUP).sum(1), "scan": rows.cumsum(1), "sort": np.sort(rows),
               "rank": (rows & 1).cumsum(1), "spread": rows - rows.min(1, keepdims=True), "halve": rows >> halvings}
    results["prefix"] = results["scan"]
    results["running"] = values.reshape(-1, GROUP).cumsum(1)
    results["segments"] = results["scan"] - np.maximum.accumulate((results["scan"] - rows) * (rows % 7 == 0), 1)
    for name in names:
        expected = results[name.split("_")[0]].ravel()
        found = np.empty(expected.size, np.int32)
        cl.enqueue_copy(queue, found, outputs[name])
        if not np.array_equal(found, expected):
            sys.exit(f"{name} gave a wrong result")
        print(best[name])


if __name__ == "__main__":
    host(sys.argv[1:])
