// global: 4
// local: 2
// checks: data-race
kernel void test(global int *count, global int *before, global int *after) {
  int group = get_group_id(0);
  if (get_local_id(0) == 0)
    before[group] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(count) == 3)
    before[2] = before[0];
  if (get_local_id(0) == 1)
    *after = group + 1; // fault: data-race different work-groups
}
