// Shuffles and rotations, of narrow, wide and vector types.
#include "check.h"

// checks: data-race,uninitialized
// options: -cl-std=CL3.0
// global: 16
// local: 16
__attribute__((intel_reqd_sub_group_size(8))) kernel void test() {
  int id = get_local_id(0), lane = id % 8, first = id - lane;
  CHECK_EQ(sub_group_shuffle((char)-id, 7 - lane), -(first + 7 - lane));
  CHECK_EQ(sub_group_shuffle_xor(id + 0.25, 5), (id ^ 5) + 0.25);
  CHECK_EQ(sub_group_shuffle_up((half)id, 2), lane < 2 ? id : id - 2);
  CHECK_EQ(sub_group_shuffle_down(ULONG_MAX - id, 3), ULONG_MAX - (lane > 4 ? id : id + 3));
  CHECK_EQ(sub_group_rotate(id, -1), first + (lane + 7) % 8);
  CHECK_EQ(sub_group_clustered_rotate(id, 1, 4), id / 4 * 4 + (id + 1) % 4);
  CHECK_EQ(sub_group_broadcast((float3)(id, -id, 1), 2), (float3)(first + 2, -first - 2, 1));
  CHECK_EQ(intel_sub_group_shuffle((int2)(id, -id), 0), (int2)(first, -first));
  CHECK_EQ(intel_sub_group_shuffle_down(lane, lane + 8, 3), lane + 3);
  CHECK_EQ(intel_sub_group_shuffle_up(lane - 8, lane, 3), lane - 3);

  int only;
  if (lane == 1) only = id;
  CHECK_EQ(sub_group_broadcast(only, 1), first + 1);
}
