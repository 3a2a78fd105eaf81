// What lockstep does not excuse.
// lockstep: 4
// global: 8
// local: 8
kernel void test(global int *out, global int *counts, local int *tile) {
  int id = get_local_id(0);
  tile[id] = id;
  out[id] = tile[id ^ 1];
  out[id] = tile[id ^ 4]; // fault: data-race lockstep holds only within a sub-group of 4
  counts[id / 4] += 1; // fault: data-race lanes in lockstep write at the same time
}
