#include "check.h"

kernel void test() {
  int4 v = (int4)(0, 1, -1, 5);
  CHECK_EQ(v > 0, (int4)(0, -1, 0, -1));
  CHECK_EQ(!v, (int4)(-1, 0, 0, 0));
  int calls = 0;
  CHECK_EQ((int4)(0) && (calls++, v), (int4)(0));
  CHECK_EQ(v || (calls++, v.yxxx), (int4)(-1));
  CHECK_EQ(calls, 2);
  CHECK_EQ(v ? (int4)(7) : (int4)(8), (int4)(8, 8, 7, 8));
  CHECK_EQ((double2)(1, 3) < 2.0, (long2)(-1, 0));
  CHECK_EQ((uchar2)(200, 1) > (uchar)100, (char2)(-1, 0));
  CHECK_EQ((uint2)(0x80000000u, 1) ? (float2)(1) : (float2)(2), (float2)(1, 2));
  CHECK_EQ((uchar2)(128, 127) ? (char2)(1) : (char2)(2), (char2)(1, 2));
}
