"""Makes a call that fails: with the GIL, without it, and while another thread keeps it."""

import ctypes
import threading

PLATFORM_NAME = 0x902
released = ctypes.CDLL("libOpenCL.so.1")
held = ctypes.PyDLL("libOpenCL.so.1")
platform = ctypes.c_void_p()
released.clGetPlatformIDs(1, ctypes.byref(platform), None)


def größe(library: ctypes.CDLL) -> None:
    library.clGetPlatformInfo(platform, PLATFORM_NAME, None, ctypes.byref(platform), None)  # @call


def beside_a_holder() -> None:
    größe(released)  # @thread


größe(held)  # @held
größe(released)  # @released
thread = threading.Thread(target=beside_a_holder)
thread.start()
while thread.is_alive():
    ctypes.PyDLL(None).usleep(20000)
