"""Times the kernels of shapes.cl on cldb and on a peer, and checks that their results agree.

Run as a program, it is the host: for each kernel that it is given, it prints a time and a sum of the results.
"""

import math
import re
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Sequence
from pathlib import Path

SOURCE = Path(__file__).with_suffix(".cl")
ALL = re.findall(r"kernel void (\w+)", SOURCE.read_text())
LINEAR_READS = ["warp_image", "blur_image"]
ITEMS = 65536
SIDE = 256
GROUP = 128
SECONDS = 1.5


def compare(name: str, cldb: Sequence[str], peer: Sequence[str]) -> tuple[float, float]:
    (ours, our_sum), (theirs, their_sum) = (
        map(float, subprocess.check_output([*wrapper, "/usr/bin/python3", __file__, name], text=True).split())
        for wrapper in (cldb, peer))
    if not (our_sum > 0 and math.isclose(our_sum, their_sum, rel_tol=1e-3)):
        sys.exit(f"{name} gave {our_sum} on cldb, and {their_sum} on its peer")
    return ours, theirs


def host(names: list[str]) -> None:
    import numpy as np
    import pyopencl as cl  # type: ignore

    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    program = cl.Program(context, SOURCE.read_text()).build("-cl-kernel-arg-info", cache_dir=False)
    values = np.random.default_rng(1).random(32 * ITEMS, np.float32)
    pixels = values[:4 * ITEMS].reshape(SIDE, SIDE, 4)
    for name in names:
        kernel = cl.Kernel(program, name)
        source, target = (kernel.get_arg_info(index, cl.kernel_arg_info.NAME) for index in (0, 1))
        given = values if source == "in" else pixels if source == "floats" else (256 * pixels).astype(np.uint8)
        result = np.zeros_like(values) if target == "out" else np.zeros_like(pixels, np.uint8)
        memories = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) if array.ndim == 1
                    else cl.image_from_array(context, array, 4, mode, norm_int=array.dtype == np.uint8)
                    for array, mode in ((given, "r"), (result, "w"))]
        times: list[float] = []
        while len(times) < 20 or sum(times[1:]) < SECONDS:
            start = time.perf_counter()
            kernel(queue, (ITEMS,), (GROUP,), *memories).wait()
            times.append(time.perf_counter() - start)
        whole = {} if result.ndim == 1 else {"origin": (0, 0), "region": (SIDE, SIDE)}
        cl.enqueue_copy(queue, result, memories[1], **whole)
        print(statistics.median(times[len(times) // 2:]), np.abs(result.ravel()[:9 * ITEMS]).sum(dtype=float))


if __name__ == "__main__":
    host(sys.argv[1:])
