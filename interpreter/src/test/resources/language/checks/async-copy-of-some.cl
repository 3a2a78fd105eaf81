// global: 4
// local: 4
kernel void test(global int *in) {
  local int tile[4];
  if (get_local_id(0) < 3) {
    event_t copied = async_work_group_copy(tile, in, 4, 0); // fault: barrier-divergence only 3 of 4
  }
}
