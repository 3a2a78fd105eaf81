// A lock that the lanes of a sub-group spin for. Its form with the work inside the loop is fine.
#include "check.h"

// lockstep: 4
// global: 8
// local: 8
kernel void test(volatile global int *lock, volatile global int *count) {
  for (bool done = false; !done;) {
    if (atomic_cmpxchg(lock, 0, 1) == 0) {
      *count += 1;
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      atomic_xchg(lock, 0);
      done = true;
    }
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  while (atomic_cmpxchg(lock, 0, 1) != 0) {} // fault: inactive-lane this spin hangs in lockstep
  *count += 1;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_xchg(lock, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK_EQ(*count, 16);
}
