// global: 4
// local: 4
kernel void test(global int *same, global int *lost, global int *sum, global int *out) {
  int id = get_local_id(0);
  if (id == 0) same[0] = 0;
  out[id] = same[0];

  if (id < 2) lost[0] = id; // fault: data-race races with the write by work-item (0,0,0)

  if (id == 0) *sum = 0;
  atomic_inc(sum); // fault: data-race races with the write by work-item (0,0,0)
}
