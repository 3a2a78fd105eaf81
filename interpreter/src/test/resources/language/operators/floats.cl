#include "check.h"

kernel void test() {
  float zero = 0, one = 1, nan = zero / zero;
  CHECK(!(nan < one) && !(nan > one) && !(nan <= one) && !(nan >= one) && !(nan == nan));
  CHECK(nan != nan);
  CHECK((bool)nan);
  CHECK(!-zero);
  int taken = 0;
  if (nan < one) taken |= 1; else taken |= 2;
  if (!(nan >= one)) taken |= 4;
  while (nan > one) taken = -1;
  CHECK_EQ(taken, 6);
  CHECK_EQ(as_uint(-zero), 0x80000000u);
  CHECK_EQ(as_uint(-zero + 0.0f), 0u);
  CHECK_EQ(one / zero, INFINITY);
  CHECK_EQ(16777216.0f + one, 16777216.0f);
  CHECK_EQ(16777216.0 + one, 16777217.0);
  one++;
  CHECK_EQ(one--, 2.0f);
  int truncated = 7;
  truncated *= 1.5f;
  CHECK_EQ(truncated, 10);
}
