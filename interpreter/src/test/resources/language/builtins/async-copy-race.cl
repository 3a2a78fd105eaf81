// A copy does not wait for the work-items: touching its memory with no barrier is a race.
// global: 2
// local: 2
// checks: data-race
kernel void test(global int *data, local int *tile) {
  if (get_local_id(0) == 0) {
    tile[0] = 1;
  }
  event_t copied = async_work_group_copy(tile, data, 2, 0); // fault: data-race write of tile[0]
  wait_group_events(1, &copied);
}
