// Sub-groups are runs of local linear ids. The last is short, and so are the groups at the edge.
#include "check.h"

// options: -cl-std=CL3.0
// sub-group: 4
// global: 8 2
// local: 5 2
kernel void test() {
  uint id = get_local_linear_id();
  bool full = get_group_id(0) == 0;
  CHECK_EQ(get_sub_group_id(), id / 4);
  CHECK_EQ(get_sub_group_local_id(), id % 4);
  CHECK_EQ(get_max_sub_group_size(), 4);
  CHECK_EQ(get_num_sub_groups(), full ? 3 : 2);
  CHECK_EQ(get_enqueued_num_sub_groups(), 3);
  CHECK_EQ(get_sub_group_size(), id < (full ? 8 : 4) ? 4 : 2);
  CHECK_EQ(sub_group_reduce_add(1), get_sub_group_size());
  CHECK_EQ(work_group_reduce_add(1), full ? 10 : 6);
}
