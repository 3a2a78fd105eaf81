// global: 4
// local: 4
kernel void test(global int *out, local int *tile) {
  int id = get_local_id(0);
  tile[id] = id + 1; // fault: data-race races with the read by work-item (0,0,0)
  out[id] = tile[min(id + 1, 3)];
}
