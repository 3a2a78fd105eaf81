// Lanes spin for one lock at two places, while the lane that has it is held further on.
#include "check.h"

// lockstep: 4
// global: 4
// local: 4
kernel void test(volatile global int *lock, volatile global int *count) {
  if (get_local_id(0) == 3) atomic_xchg(lock, 1);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) < 2) {
    while (atomic_cmpxchg(lock, 0, 1) != 0) {} // fault: inactive-lane this spin hangs in lockstep
  } else if (get_local_id(0) == 2) {
    while (atomic_cmpxchg(lock, 0, 1) != 0) {}
  }
  *count += 1;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_xchg(lock, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK_EQ(*count, 4);
}
