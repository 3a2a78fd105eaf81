#include "check.h"

kernel void test() {
  int i = 5, sum = 0;
  goto inside;
  for (i = 0; i < 8; i++) {
    sum += 100;
  inside:
    sum++;
  }
  CHECK_EQ(sum, 203);
again:
  if (--i > 2) goto again;
  if (0) {
  hidden:
    sum = 0;
  }
  if (sum) goto hidden;
  CHECK_EQ(i + sum, 2);
}
