// Sums and scans that rely on lockstep, with and without volatile.
#include "check.h"

// checks: data-race,uninitialized
// lockstep: 8
// global: 32
// local: 16
void add(local int *to, local int *from) { *to += *from; }

kernel void test(local int *tile, volatile global int *shared) {
  int id = get_local_id(0), lane = id % 8;
  tile[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 8)
    for (int gap = 8; gap > 0; gap /= 2) add(tile + id, tile + id + gap);
  if (id < 8) CHECK_EQ(tile[0], 120);

  shared += get_global_id(0);
  *shared = 1;
  for (int gap = 1; gap < 8; gap *= 2)
    if (lane >= gap) *shared += shared[-gap];
  CHECK_EQ(shared[7 - 2 * lane], 8 - lane);
}
