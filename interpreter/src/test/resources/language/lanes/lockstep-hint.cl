// With no lockstep, the report says where there is.
// global: 2
// local: 2
kernel void test(global int *out, local int *tile) {
  int id = get_local_id(0);
  tile[id] = id; // other: as with --like nvidia or --like amd
  if (id) out[id] = tile[0]; // fault: data-race no barrier
}
