// What the extensions leave undefined.
// checks: portability
#if !cl_khr_expect_assume || !__has_builtin(__builtin_expect) || !__has_builtin(__builtin_assume)
#error the hints are not announced
#endif

kernel void test(global uint *data) {
  __builtin_assume(__builtin_expect(data[0], 1) == 0);
  __builtin_assume(data[0] > 0); // fault: portability the assumption is false
  data[1] = bitfield_extract_unsigned(data[0], data[0] + 30, 2);
  data[1] = bitfield_extract_unsigned(data[0], data[0] + 30, 3); // fault: portability beyond the value's 32 bits
}
