// Asking where a generic pointer points.
#include "check.h"

// options: -cl-std=CL3.0
int space(int *p) { return (to_global(p) == p) + 2 * (to_local(p) == p) + 4 * (to_private(p) == p); }

kernel void test(global int *g, local int *l) {
  int own = 0;
  CHECK_EQ(space(g), 1);
  CHECK_EQ(space(l + 1), 2);
  CHECK_EQ(space(&own), 4);
  CHECK_EQ(get_fence((int *)l), CLK_LOCAL_MEM_FENCE);
  CHECK_EQ(get_fence((int *)g), CLK_GLOBAL_MEM_FENCE);
}
