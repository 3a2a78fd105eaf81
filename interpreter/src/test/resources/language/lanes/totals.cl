// Reductions, scans and votes among the lanes that are active.
#include "check.h"

// options: -cl-std=CL3.0
// sub-group: 8
// global: 8
// local: 8
kernel void test() {
  int lane = get_sub_group_local_id();
  CHECK_EQ(sub_group_reduce_add((uchar)100), 800 % 256);
  CHECK_EQ(sub_group_scan_exclusive_min((short)-lane), lane == 0 ? SHRT_MAX : 1 - lane);
  CHECK_EQ(sub_group_reduce_max(lane == 3 ? ULONG_MAX : 1), ULONG_MAX);
  CHECK_EQ(sub_group_clustered_reduce_add(lane + 0.5f, 2), (lane | 1) * 2);
  if (lane % 2) {
    CHECK_EQ(sub_group_non_uniform_reduce_mul(lane), 105);
    CHECK_EQ(sub_group_non_uniform_scan_exclusive_mul(2.0), 1 << lane / 2);
    CHECK_EQ(sub_group_non_uniform_scan_exclusive_and((ushort)1), lane == 1 ? USHRT_MAX : 1);
    CHECK_EQ(sub_group_non_uniform_scan_exclusive_logical_and(lane != 3 ? 8 : 0), lane <= 3);
    CHECK_EQ(sub_group_non_uniform_reduce_logical_xor(lane), 0);
    CHECK_EQ(sub_group_elect(), lane == 1);
    CHECK(sub_group_non_uniform_all(lane) && !sub_group_non_uniform_any(lane == 2));
    CHECK(sub_group_non_uniform_all_equal(lane == 1 ? -0.0f : 0.0f));
    CHECK(!sub_group_non_uniform_all_equal(lane == 3 ? NAN : 1.0f));
  } else {
    CHECK_EQ(sub_group_broadcast_first(lane + 10), 10);
    CHECK_EQ(sub_group_non_uniform_broadcast(lane, 4), 4);
  }
}
