// options: -cl-std=CL2.0
#include "check.h"

void bump(int *anywhere) { ++*anywhere; }

kernel void test(global int *in_global, local int *in_local) {
  int in_private = 0;
  *in_local = 0;
  int *all_three[] = {in_global, in_local, &in_private};
  for (int i = 0; i < 3; i++) bump(all_three[i]);
  CHECK_EQ(*in_global + *in_local + in_private, 3);
  CHECK(to_global(all_three[0]) == in_global && !to_global(all_three[1]));
}
