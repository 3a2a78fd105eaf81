// The atomics of OpenCL 1.0 and 1.1.
#include "check.h"

// checks: data-race,uninitialized
kernel void test(global int *i, global uint *u, local long *l, global float *f) {
  CHECK_EQ(atomic_add(i, 5), 0);
  CHECK_EQ(atomic_sub(i, 7), 5);
  CHECK_EQ(atomic_max(i, -9), -2);
  CHECK_EQ(atomic_min(i, 1), -2);
  CHECK_EQ(atomic_inc(i), -2);
  CHECK_EQ(atomic_cmpxchg(i, 3, 4), -1);
  CHECK_EQ(atomic_cmpxchg(i, -1, 12), -1);
  CHECK_EQ(atomic_and(i, 6), 12);
  CHECK_EQ(atomic_or(i, 1), 4);
  CHECK_EQ(atomic_xor(i, 7), 5);
  CHECK_EQ(*i, 2);

  CHECK_EQ(atom_dec(u), 0);
  CHECK_EQ(atom_min(u, 3u), UINT_MAX);
  CHECK_EQ(*u, 3);

  *l = 0xffffffffL;
  CHECK_EQ(atom_inc(l), 0xffffffffL);
  CHECK_EQ(atom_xchg(l, -1L), 1L << 32);
  CHECK_EQ(atomic_add(l, 1), -1);
  CHECK_EQ(*l, 0);
  CHECK_EQ(atomic_xchg(f, 1.5f), 0.0f);
  CHECK_EQ(*f, 1.5f);
}
