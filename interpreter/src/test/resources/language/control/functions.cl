#include "check.h"

__attribute__((overloadable)) int width(int x) { return 1; }
__attribute__((overloadable)) int width(float4 x) { return 4; }
int later(int a, int b);
uchar wrapped(int n) { return n; }
int countdown(int n) { while (n > 1) n--; return n; }

kernel void helper(global int *out) { out[1] = 5; }

kernel void test(global int *out) {
  CHECK_EQ(width(1) + width((float4)(0)), 5);
  CHECK_EQ(later(later(9, 1), later(5, 2)), 5);
  CHECK_EQ(wrapped(257), 1);
  int n = 4;
  CHECK_EQ(countdown(n) + n, 5);
  helper(out);
  CHECK_EQ(out[1], 5);
}

int later(int a, int b) { return a - b; }
