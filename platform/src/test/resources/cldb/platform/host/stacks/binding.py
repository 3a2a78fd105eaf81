import pyopencl as cl  # type: ignore

context = cl.Context(cl.get_platforms()[0].get_devices())
program = cl.Program(context, "kernel void k() {}").build()
try:
    program.k(cl.CommandQueue(context), (3,), (2,))  # @launch
except cl.Error:
    pass
