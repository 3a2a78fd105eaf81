"""Times a large kernel of hashcat's, the loop of PBKDF2 with SHA-512, on the first OpenCL device.

  /usr/bin/python3 bench/hashcat.py

Prints the median of the later launches and a checksum of the results. It uses Debian's hashcat-data.
"""

import os
import statistics
import struct
import sys
import time
import zlib
from pathlib import Path

import pyopencl  # type: ignore

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "suites"))
from debian import unpacked  # noqa: E402

OPTIONS = """-DKERNEL_STATIC -DINCLUDE_PATH=. -DXM2S(x)=#x -DM2S(x)=XM2S(x) -DLOCAL_MEM_TYPE=1 -DVENDOR_ID=64
    -DDEVICE_TYPE=2 -DVECT_SIZE=1 -DDGST_R0=0 -DDGST_R1=1 -DDGST_R2=2 -DDGST_R3=3 -DDGST_ELEM=4 -DKERN_TYPE=0
    -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 -w""".split()
ITEMS, ROUNDS, STATE_BYTES, STATE_ARGUMENT = 1024, 128, 384, 4


def main() -> None:
    source = next(unpacked("hashcat-data").rglob("m07100-pure.cl"))
    os.chdir(source.parent)
    context = pyopencl.create_some_context(interactive=False)
    queue = pyopencl.CommandQueue(context)
    program = pyopencl.Program(context, source.read_text())
    kernel = program.build([*OPTIONS, f"-I{source.parent}"], cache_dir=False).m07100_loop
    state = bytearray(n % 251 for n in range(ITEMS * STATE_BYTES))
    settings = struct.pack("<12I2Q", 0, 0, 0, 0, 0, ROUNDS, 0, 0, 0, 0, 0, 0, 0, ITEMS)
    arguments = [None] * kernel.num_args
    for index, contents in ((STATE_ARGUMENT, state), (-1, settings)):
        arguments[index] = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=contents)
    times = []
    for _ in range(6):
        start = time.perf_counter()
        kernel(queue, (ITEMS,), (64,), *arguments).wait()
        times.append(time.perf_counter() - start)
    pyopencl.enqueue_copy(queue, state, arguments[STATE_ARGUMENT])
    print(f"first {times[0]:.3f} s, later {statistics.median(times[1:]):.3f} s, checksum {zlib.crc32(state):08x}")


if __name__ == "__main__":
    main()
