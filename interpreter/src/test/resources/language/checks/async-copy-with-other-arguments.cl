// global: 4
// local: 4
kernel void test(global int *in) {
  local int tile[8];
  int lane = get_local_id(0);
  event_t copied = 0;
  for (int half_ = 0; half_ < 8; half_ += 4)
    copied = async_work_group_copy(tile + half_, in + half_, 4, copied);
  wait_group_events(1, &copied);
  copied = async_work_group_copy(tile, in + lane, 4, 0); // fault: barrier-divergence the same source
  wait_group_events(1, &copied);
  copied = async_work_group_strided_copy(tile, in, 4, lane + 1, 0); // fault: barrier-divergence the same stride
  wait_group_events(1, &copied);
}
