#include "check.h"

#define LARGER(a, b) ({ __typeof__(a) x = (a), y = (b); x > y ? x : y; })

int first_negative(int a, int b) {
  return 100 + ({ if (a < 0) return a; b; });
}

kernel void test() {
  int n = 3;
  CHECK_EQ(LARGER(n++, 2) * 10 + LARGER(1, 5), 35);
  CHECK_EQ(n, 4);
  CHECK_EQ(first_negative(-1, 2) + first_negative(1, 2), 101);
  CHECK_EQ(({ int sum = 0; for (int i = 0; i < n; i++) sum += i; (int2)(sum, n); }), (int2)(6, 4));
}
