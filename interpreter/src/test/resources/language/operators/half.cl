#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "check.h"

kernel void test(global half *memory) {
  half big = 2048, one = 1;
  CHECK_EQ((float)(big + one), 2048.0f);
  CHECK_EQ(big + 1.0f, 2049.0f);
  CHECK(isinf(big * big));
  CHECK(-one < one && one);
  memory[1] = one / (half)3;
  CHECK_EQ(((global ushort *)memory)[1], 0x3555);
  memory[1]++;
  CHECK_EQ((float)memory[1], 1.3330078125f);
  half2 pair = (half2)(one, big) * (half)2;
  CHECK_EQ(pair > (half)3, (short2)(0, -1));
  double just_over_a_tie = 2049.0000001;
  CHECK_EQ((float)(half)just_over_a_tie, 2050.0f);
}
