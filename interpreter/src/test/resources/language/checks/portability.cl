// checks: portability
// global: 2
// local: 2
typedef struct { int count; bool isSet; } Flagged;

kernel void test(global int *out, read_only image2d_t image,
                 global Flagged *flags, // fault: portability holds a bool
                 global size_t *sizes, // fault: portability holds a size_t
                 local size_t *own, global atomic_int *lock) {
  int i = get_global_id(0);
  out[i] = mul24(i - 0x800000, 0x7fffff) + mad24(0xffffffu, (uint)i, 0x7fffffffu);
  out[i] = mul24(0x800000 * i, 2); // fault: portability the factor 8388608 does not fit
  out[i] = mad24((int2)1, (int2)(0, -0x800001 * i), 0).x; // fault: portability -8388609

  out[i] = (int)(-2147483648.0f * i) + (uchar)(255.9f * i) + (uint)(-0.9f * i);
  out[i] = convert_int_sat(3e9f * i) + convert_uchar_sat(NAN);
  out[i] = 3e9f * i; // fault: portability does not fit in int
  out[i] += 2147483648.0 * i; // fault: portability does not fit in int
  out[i] = (ulong)(-1.0f * i); // fault: portability -1.0 does not fit in ulong
  out[i] = convert_uchar_rte(255.9f * i); // fault: portability 256.0 does not fit in uchar
  out[i] = -INFINITY; // fault: portability does not fit in int

  const sampler_t nearest = CLK_ADDRESS_CLAMP, linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP;
  const sampler_t normalized = CLK_NORMALIZED_COORDS_TRUE, repeat = CLK_ADDRESS_REPEAT;
  read_imagef(image, nearest, (int2)0), read_imagef(image, linear, (float2)1), read_imagef(image, (int2)0);
  read_imagef(image, linear, (int2)0); // fault: portability the coordinates are integers
  read_imageui(image, linear, (float2)1); // fault: portability the pixels are integers
  read_imagef(image, normalized, (int2)0); // fault: portability CLK_NORMALIZED_COORDS_TRUE
  read_imagef(image, repeat, (float2)1); // fault: portability CLK_ADDRESS_REPEAT

  out[i] = get_local_linear_id(); // fault: portability build with -cl-std=CL2.0
  out[i] = work_group_reduce_add(i); // fault: portability is not in OpenCL C 1.2

  int seen;
  do {
    seen = out[2];
  } while (atomic_cmpxchg(out + 2, seen, seen + 1) != seen);
  while (atomic_cmpxchg(out + 3, 0, 1)) {} // fault: portability waits for another work-item
  atomic_xchg(out + 3, 0);
}
