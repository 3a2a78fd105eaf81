// Copies of rectangles and boxes, with an element size that is constant and one that is not.
#include "check.h"

// checks: data-race,uninitialized
// global: 2
// local: 2
kernel void test(global int *data, local int *tile) {
  size_t size = sizeof(int) + data[999];
  for (int i = get_local_id(0); i < 100; i += 2) {
    data[i] = i;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t in = async_work_group_copy_2D2D(tile, 1, data, 12, sizeof(int), 3, 2, 10, 4, 0);
  wait_group_events(1, &in);
  CHECK_EQ(vload3(0, tile + 1), (int3)(12, 13, 14));
  CHECK_EQ(vload3(0, tile + 5), (int3)(22, 23, 24));

  event_t out = async_work_group_copy_3D3D(data, 200, tile, 1, size, 1, 2, 2, 2, 4, 3, 8, 0);
  wait_group_events(1, &out);
  CHECK_EQ(vload4(0, data + 200), (int4)(12, 0, 0, 14));
  CHECK_EQ(vload4(0, data + 208), (int4)(22, 0, 0, 24));
}
