// Under chaos, a private variable that the source leaves without a value holds garbage.
#include "check.h"

// checks: data-race
// chaos: 7
// global: 4
// local: 2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void test(global int *zeros) {
  char c;
  ushort s;
  int i;
  long l;
  half h;
  float2 f;
  double d;
  global int *p;
  CHECK(c > 0 && s > 0xff && s % 0x101 == 0 && i > 0xffffff && l >> 32 == (int)l && l > 0);
  CHECK(h > 0 && as_ushort(h) % 0x101 == 0 && f.x > 0 && f.y > 0 && d > 0 && p == 0);

  int at = zeros[0], few[3], many[500], set[3] = {1};
  uchar odd[3];
  CHECK(few[at + 2] % 0x01010101 == 0 && few[at] > 0 && many[at + 499] > 0 && odd[at + 2] > 0);
  CHECK_EQ(set[at + 2], 0);
}
