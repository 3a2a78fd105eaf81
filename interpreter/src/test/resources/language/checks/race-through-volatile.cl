// global: 2
// local: 2
// checks: data-race
kernel void test(volatile local int *sums) {
  if (get_local_id(0) == 0)
    sums[0] = sums[1]; // other: the earlier volatile read
  else
    sums[1] = 5; // fault: data-race races with the volatile read
}
