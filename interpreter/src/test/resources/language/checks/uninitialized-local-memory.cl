// global: 8
// local: 4
// checks: uninitialized
kernel void test(global int *out, local int *scratch) {
  local int counter, never_zeroed;
  int id = get_local_id(0), mine[1];
  if (id == 0) counter = 0;
  if (id == 2) mine[0] = 1;
  if (get_group_id(0) == 0) scratch[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counter);
  atomic_inc(&never_zeroed);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = counter;
  out[1] = never_zeroed; // fault: uninitialized from 'never_zeroed'
  out[2] = scratch[3 - id]; // fault: uninitialized from 'scratch'
  if (id == 2) out[3] = mine[0];
  if (id == 3) out[4] = mine[0]; // fault: uninitialized from 'mine'
}
