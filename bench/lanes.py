"""Times kernels that use lockstep or shuffles beside their forms with barriers.

Run as a program, it is the host: it prints the best time of each kernel that it is given.
"""

import subprocess
import sys
import time
from pathlib import Path

ITEMS = 2**22
GROUP = 256
REPEATS = 12


def report(cldb: str) -> None:
    print("lanes:")
    forms: dict[str, list[str]] = {"shuffles": [], "lockstep": ["--like", "nvidia"]}
    for form, options in forms.items():
        for job in ("sum", "scan"):
            command = [cldb, "exec", *options, "--", "/usr/bin/python3", __file__, f"{job}_{form}", f"{job}_barriers"]
            top, bottom = map(float, subprocess.check_output(command, text=True).split())
            print(f"  {job + '_' + form:<14} {top:9.4f} s / {bottom:9.4f} s = {top / bottom:7.2f}", flush=True)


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
    for name in names:
        is_sum = name.startswith("sum")
        expected = values.reshape(-1, GROUP).sum(1) if is_sum else values.reshape(-1, 32).cumsum(1).ravel()
        found = np.empty(expected.size, np.int32)
        cl.enqueue_copy(queue, found, outputs[name])
        if not np.array_equal(found, expected):
            sys.exit(f"{name} gave a wrong result")
        print(best[name])


if __name__ == "__main__":
    host(sys.argv[1:])
