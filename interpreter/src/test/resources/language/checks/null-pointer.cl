kernel void test(global int *out) {
  global int *missing = 0;
  out[0] = missing[0]; // fault: null-pointer through a null pointer, in 'missing[0]'
  missing[2] = 1; // fault: null-pointer a null pointer plus 8 bytes, in 'missing[2]'
}
