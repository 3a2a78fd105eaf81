// A subscript of neighbouring lanes is a place in the whole vector.
#include "check.h"

kernel void test(global int *zero) {
  int8 v = (int8)(0, 1, 2, 3, 4, 5, 6, 7);
  v.hi[*zero + 1] = 50;
  v.lo.hi[*zero] += 18;
  CHECK_EQ(v, (int8)(0, 1, 20, 3, 4, 50, 6, 7));
  CHECK_EQ(v.odd[*zero + 2], 50);
  if (*zero) {
    v[8] = 1;
  }
}
