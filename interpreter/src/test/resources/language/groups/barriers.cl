// global: 16
// local: 8
#include "check.h"

int group_sum(local int *scratch, int mine) {
  size_t id = get_local_id(0);
  scratch[id] = mine;
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < stride) scratch[id] += scratch[id + stride];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return sum;
}

kernel void test(local int *scratch) {
  local int leader;
  int id = get_global_id(0), kept[2] = {id, -id};
  if (get_local_id(0) == 7) leader = id;
  int total = id * 1000 + group_sum(scratch, id) + group_sum(scratch, 1);
  CHECK_EQ(total - id * 1000, get_group_id(0) ? 100 : 36);
  CHECK_EQ(leader, id | 7);
  CHECK_EQ(kept[id & 1], id & 1 ? -id : id);
}
