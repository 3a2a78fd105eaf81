// Asynchronous copies in both directions. A 3-vector is copied as four lanes.
#include "check.h"

// checks: data-race,uninitialized
// global: 4
// local: 4
kernel void test(global int4 *data, local int4 *tile) {
  int id = get_local_id(0);
  data[id] = id;
  data[4 + id] = 4 + id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t in = async_work_group_strided_copy((local int3 *)tile, (global int3 *)data, 4, 2, 0);
  wait_group_events(1, &in);
  CHECK_EQ(tile[3 - id], (int4)(6 - 2 * id));

  prefetch(data, 100000);
  event_t out = async_work_group_copy(data + 8, tile, 4, 0);
  out = async_work_group_strided_copy(data + 12, tile, 4, 3, out);
  wait_group_events(1, &out);
  CHECK_EQ(data[8 + id], (int4)(2 * id));
  CHECK_EQ(data[12 + 3 * id], (int4)(2 * id));
}
