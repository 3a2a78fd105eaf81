import pyopencl as cl

FACTOR = 7
TEXT = f"""
kernel void scale(global int *out) {{
  int scaled = get_global_id(0) * {FACTOR};
  scaled += 100;
  out[get_global_id(0)] = scaled;
}}"""

context = cl.create_some_context(interactive=False)
program = cl.Program(context, TEXT).build(cache_dir=False)
out = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 32)
program.scale(cl.CommandQueue(context), (8,), None, out).wait()
