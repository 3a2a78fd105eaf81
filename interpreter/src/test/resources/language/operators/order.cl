#include "check.h"

int next(int *counter) { return ++*counter; }

kernel void test(global int *out) {
  int calls = 0;
  CHECK_EQ(0 && next(&calls), 0);
  CHECK_EQ(calls || next(&calls), 1);
  CHECK_EQ(calls || next(&calls), 1);
  CHECK_EQ(calls ? 5 : next(&calls), 5);
  out[next(&calls)] += 3;
  out[next(&calls)]++;
  CHECK_EQ((int4)(calls, out[2], out[3], out[4]), (int4)(3, 3, 1, 0));

  int i = 0, a, b;
  out[i++] = 9;
  CHECK_EQ(out[0] + i, 10);
  a = b = i++;
  CHECK_EQ(a + b + i, 4);
  a = (b = 5, b++, b * 2);
  CHECK_EQ(a, 12);
  a = a > b ? b - a : a;
  CHECK_EQ(a, -6);
  a = b && a;
  CHECK_EQ(a, 1);
  a = b ?: 7;
  CHECK_EQ(a, 6);
  CHECK_EQ(sizeof(i++), 4);
  CHECK_EQ(i, 2);
}
