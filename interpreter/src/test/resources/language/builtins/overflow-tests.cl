// Clang's arithmetic that says whether the exact result fits.
#include "check.h"

kernel void test(global int *zero) {
  int i;
  uint u;
  long l;
  ulong w;
  uchar c;
  CHECK(__builtin_add_overflow(INT_MAX, *zero + 1, &i) && i == INT_MIN);
  CHECK(!__builtin_add_overflow(5u, -2, &u) && u == 3);
  CHECK(__builtin_add_overflow(ULONG_MAX, 1, &w) && w == 0);
  CHECK(__builtin_add_overflow((uchar)200, (uchar)56, &c) && c == 0);
  CHECK(__builtin_sub_overflow(1u, 2u, &w) && w == ULONG_MAX);
  CHECK(!__builtin_sub_overflow(1UL, 2UL, &l) && l == -1);
  CHECK(__builtin_mul_overflow(LONG_MIN, -1L, &l));
  CHECK(!__builtin_mul_overflow(LONG_MIN, -1L, &w) && w == 1UL << 63);
  CHECK(__builtin_mul_overflow(ULONG_MAX, ULONG_MAX, &l) && l == 1);
  CHECK(!__builtin_smul_overflow(-3, 4, zero + 1) && zero[1] == -12);
  CHECK(__builtin_uaddll_overflow(ULONG_MAX, 2, &w) && w == 1);
  CHECK(__builtin_parity(7) == 1 && __builtin_parityl(3UL << 40) == 0);
}
