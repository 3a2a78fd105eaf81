// global: 8
// local: 4
kernel void test(global int *out) {
  local int tile[5];
  int id = get_local_id(0);
  tile[id] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (tile[id + 1] > 1) // fault: uninitialized from 'tile' decides a branch
    if (get_group_id(0) == 1) out[get_global_id(0)] = 1;
}
