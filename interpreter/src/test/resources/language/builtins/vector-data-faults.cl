// vload and vstore are checked like any other access.
#include "check.h"

kernel void test(global float *out) {
  float few[6] = {0};
  out[0] = vload4(1, few).x; // fault: out-of-bounds 'few'
  vstorea_half4((float4)0, 0, (global half *)out + 1); // fault: misaligned
}
