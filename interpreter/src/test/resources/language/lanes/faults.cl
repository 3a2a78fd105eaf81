// Lanes that are missing, and memory that a sub-group barrier does not cover.
// checks: data-race,uninitialized
// options: -cl-std=CL3.0
// sub-group: 4
// global: 8
// local: 8
kernel void test(global int *out, local int *tile) {
  int id = get_local_id(0), lane = id % 4, unset;
  if (lane != 2)
    out[id] = sub_group_shuffle(id, 2); // fault: inactive-lane lane 0 reads lane 2, which is not active
  out[id] = sub_group_shuffle_xor(id, 4); // fault: inactive-lane the lanes of its sub-group are 0 to 3
  if (lane != 1)
    out[id] = sub_group_reduce_add(id); // fault: barrier-divergence only 3 of 4 lanes
  out[id] = sub_group_clustered_reduce_add(id, 3); // fault: inactive-lane power of two
  if (lane != 3) unset = 0;
  out[id] = sub_group_broadcast(unset, 3); // fault: uninitialized 'unset'
  out[id] = sub_group_reduce_add(unset); // fault: uninitialized 'unset'

  tile[id] = id;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = tile[id ^ 1];
  out[id] = tile[id ^ 4]; // fault: data-race no barrier
}
