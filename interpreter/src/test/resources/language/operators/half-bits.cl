// Moving a half keeps its bits, even those of a signalling NaN.
#include "check.h"

kernel void test(global ushort *bits) {
  global half *halves = (global half *)bits;
  for (int pattern = 0; pattern <= USHRT_MAX; pattern += 0xff) {
    bits[0] = pattern;
    halves[1] = halves[0];
    CHECK_EQ(bits[1], pattern);
    CHECK_EQ(as_ushort(as_half(bits[0])), pattern);
  }
  CHECK_EQ(as_ushort(as_half((ushort)0xfc01)), 0xfc01);
  CHECK(isnan((half)as_float(0x7f800001 + bits[2])));
}
