// A cast or an assignment turns true into -1 in every lane, and a vector literal into 1.
#include "check.h"

kernel void test(global int *zero) {
  bool yes = !*zero;
  int4 assigned = yes;
  CHECK_EQ(assigned, -1);
  CHECK_EQ((int4)yes, -1);
  CHECK_EQ((int4)(yes), 1);
  CHECK_EQ((float4)(yes), 1.0f);
  CHECK_EQ((int4)(2) * yes, 2);
}
