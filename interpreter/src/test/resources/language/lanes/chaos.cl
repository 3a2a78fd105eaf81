// Under chaos, both tiers take one order, and what does not depend on it stays right.
#include "check.h"

// checks: data-race,uninitialized
// options: -cl-std=CL3.0
// chaos: 7
// expect: 4 is first
// global: 10 2
// local: 4 2
kernel void test(global int *tickets, global int *source, local int *tile) {
  int id = get_local_linear_id(), size = get_local_size(0) * get_local_size(1);
  if (atomic_inc(tickets) == 0) printf("%d is first\n", (int)get_global_linear_id());
  CHECK_EQ(work_group_scan_exclusive_add(id), id * (id - 1) / 2);
  CHECK_EQ(sub_group_scan_inclusive_add(1), id + 1);
  event_t copied = async_work_group_copy(tile, source, size, 0);
  wait_group_events(1, &copied);
  tile[id] += id;
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK_EQ(tile[size - 1 - id], size - 1 - id);
}
