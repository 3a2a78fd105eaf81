// global: 4
// checks: data-race
kernel void test(global int *tickets, global int *fenced, global int *unfenced) {
  int id = get_global_id(0);
  unfenced[id] = id;
  mem_fence(CLK_LOCAL_MEM_FENCE);
  if (atomic_inc(tickets) == 3)
    unfenced[9] = unfenced[0]; // fault: data-race different work-groups

  fenced[id] = id;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(tickets + 1) == 3)
    fenced[9] = fenced[0] + fenced[1] + fenced[2];
}
