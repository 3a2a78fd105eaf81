// global: 8
// local: 4
// checks: data-race
kernel void test(global int *early, global int *late, global int *counts, global int *out) {
  int id = get_global_id(0), lane = get_local_id(0);
  early[id] = late[id] = id + 1;
  barrier(CLK_GLOBAL_MEM_FENCE);

  // Nobody looks at this counter, so nobody waits for it.
  if (lane == 0) {
    int unused = atomic_inc(counts) + 1;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[id] = early[lane]; // fault: data-race they are in different work-groups

  local int isLast;
  if (lane == 0)
    isLast = atomic_inc(counts + 1) == get_num_groups(0) - 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (isLast)
    out[id] = late[lane];
}
