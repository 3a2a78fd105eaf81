// checks: uninitialized
// expect: 1 0.0
// expect: 1
kernel void test(global int *out) {
  float2 pair;
  pair.x = 1;
  printf("%d %.1f\n", 1, pair.y); // fault: uninitialized from 'pair' is printed
  printf("%.0f\n", pair.x);

  int count;
  int share = 12 / (count | 0x100); // fault: uninitialized from 'count' is a divisor
  atomic_add(out, count); // fault: uninitialized from 'count' is stored
  atomic_cmpxchg(out, 99, count);
  atomic_cmpxchg(out, count + 99, 1); // fault: uninitialized from 'count'
  atomic_cmpxchg(out, 0, count); // fault: uninitialized from 'count' is stored
  vstore_half(pair.y, 0, (global half *)out); // fault: uninitialized from 'pair'

  local int tile[2];
  event_t copied = async_work_group_copy(out, tile, 2, 0); // fault: uninitialized from 'tile'
  wait_group_events(1, &copied);
}
