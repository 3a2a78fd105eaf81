kernel void test(global int *out) {
  int zero = 0;
  out[0] = 1 / zero; // fault: division-by-zero
  out[1] = 1ul % zero; // fault: division-by-zero
  out[2] = ((int2)(1) / (int2)(1, zero)).x; // fault: division-by-zero
  out[3] /= 0; // fault: division-by-zero
  out[4] = zero ? 1 / zero : INT_MIN / (zero - 1);
}
