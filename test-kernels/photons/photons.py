#!/usr/bin/python3
"""Sends photons through a slab with photons.cl, and prints what becomes of them."""

from pathlib import Path

import numpy as np
import pyopencl as cl

PHOTONS = 16384

# Thickness, absorption, scattering and anisotropy.
slab = np.array([0.02, 10, 90, 0.75], dtype=np.float32)
fates = np.zeros(3, dtype=np.uint32)

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, Path("photons.cl").read_text()).build(["-I", "."])

flags = cl.mem_flags
fates_buffer = cl.Buffer(context, flags.READ_WRITE | flags.COPY_HOST_PTR, hostbuf=fates)
ends_buffer = cl.Buffer(context, flags.WRITE_ONLY, PHOTONS * 16)
program.transport(queue, (PHOTONS,), (64,), slab, fates_buffer, ends_buffer)
cl.enqueue_copy(queue, fates, fates_buffer)

for name, count in zip(["reflected", "absorbed", "transmitted"], fates):
    print(f"{name} {count / PHOTONS:.2f}")
