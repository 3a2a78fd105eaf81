// The work-item functions, in a range whose last groups are smaller.
#include "check.h"

// options: -cl-std=CL3.0
// global: 5 3
// local: 2 2
kernel void test() {
  CHECK_EQ(get_work_dim(), 2);
  CHECK_EQ(get_global_size(0), 5);
  CHECK_EQ(get_num_groups(0), 3);
  CHECK_EQ(get_enqueued_local_size(0), 2);
  CHECK_EQ(get_local_size(0), get_group_id(0) == 2 ? 1 : 2);
  CHECK_EQ(get_global_id(1), get_group_id(1) * 2 + get_local_id(1));
  CHECK_EQ(get_global_linear_id(), get_global_id(1) * 5 + get_global_id(0));
  CHECK_EQ(get_local_linear_id(), get_local_id(1) * get_local_size(0) + get_local_id(0));
  for (uint d = 2; d < 5; d++) {
    CHECK_EQ(get_global_id(d) + get_local_id(d) + get_group_id(d) + get_global_offset(d), 0);
    CHECK_EQ(get_global_size(d) * get_local_size(d) * get_num_groups(d), 1);
  }
  CHECK_EQ(get_sub_group_size(), get_local_size(0) * get_local_size(1));
  CHECK_EQ(get_max_sub_group_size(), 4);
  CHECK_EQ(get_sub_group_local_id(), get_local_linear_id());
  CHECK_EQ(get_num_sub_groups() + get_sub_group_id(), 1);
}
