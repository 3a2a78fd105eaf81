// Work-group and sub-group functions, in a loop and in a helper.
#include "check.h"

// checks: data-race,uninitialized
// options: -cl-std=CL3.0
// global: 8 2
// local: 4 2
int total(int x) { return work_group_reduce_add(x); }

kernel void test() {
  int id = get_local_linear_id();
  for (int round = 1; round <= 3; round++) {
    CHECK_EQ(total(id * round), 28 * round);
    CHECK_EQ(work_group_scan_exclusive_add(round), id * round);
    CHECK_EQ(work_group_broadcast(id + 0.5, round, 1), round + 4.5);
  }
  CHECK_EQ(work_group_scan_inclusive_add((long)id), id * (id + 1) / 2);
  CHECK_EQ(work_group_scan_exclusive_min(9.0f - id), id == 0 ? INFINITY : 10.0f - id);
  CHECK_EQ(sub_group_scan_exclusive_max(id), id == 0 ? INT_MIN : id - 1);
  CHECK_EQ(sub_group_reduce_max((uint)-id), UINT_MAX);
  CHECK_EQ(sub_group_broadcast(id, 6), 6);
  CHECK(work_group_any(id == 7) && !work_group_all(id) && sub_group_all(id - 8));
}
