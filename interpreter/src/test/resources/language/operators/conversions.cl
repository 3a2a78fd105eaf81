#include "check.h"

kernel void test() {
  float f = -2.75f, big = 3e9f;
  CHECK_EQ((int)f, -2);
  CHECK_EQ((char)f, -2);
  CHECK_EQ((uint)big, 3000000000u);
  CHECK_EQ((ulong)(big * big), 9000000202358128640ul);
  uint top = 0xffffffffu;
  ulong all_ones = ~0ul;
  CHECK_EQ((float)top, 4294967296.0f);
  CHECK_EQ((double)top, 4294967295.0);
  CHECK_EQ((float)all_ones, 18446744073709551616.0f);
  CHECK_EQ((short)top, -1);
  bool truth = 256;
  CHECK_EQ(truth + 0, 1);
  truth = f / 100;
  CHECK_EQ(truth + 0, 1);
  truth = all_ones << 40;
  truth += 2;
  CHECK_EQ(truth + 0, 1);
  CHECK_EQ((int4)truth, (int4)(-1));
}
