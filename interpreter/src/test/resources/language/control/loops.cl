#include "check.h"

kernel void test() {
  int sum = 0, n = 0;
  for (int i = 0; i < 10; i++) {
    if (i % 2) continue;
    if (i == 8) break;
    for (int j = 0;; j++)
      if (j == i) break; else sum++;
  }
  CHECK_EQ(sum, 12);
  do {
    if (++n < 3) continue;
    sum = 0;
  } while (n < 2);
  CHECK_EQ(sum + n, 14);
  while (n--) sum++;
  CHECK_EQ(sum + n, 13);
  while (0) sum = 0;
  do sum++; while (0);
  CHECK_EQ(sum, 15);
}
