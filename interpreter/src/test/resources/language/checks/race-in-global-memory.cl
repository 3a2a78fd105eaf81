// global: 4 4
// local: 2 2
// checks: data-race
kernel void test(global int *a, global int *b, global int *c, global int *d) {
  int id = get_global_id(1) * 4 + get_global_id(0);
  int group = get_group_id(1) * 2 + get_group_id(0);
  int sum = b[group];
  a[id] = id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  sum += a[id ^ 1];
  if (id == 15)
    sum += a[6]; // fault: data-race the write by work-item (2,1,0): they are in different work-groups

  sum += c[group];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) + get_local_id(1) == 0) {
    b[group] = sum;
    c[group] = sum; // fault: data-race no barrier with CLK_GLOBAL_MEM_FENCE
  }
  d[0]++; // fault: data-race d[0]
}
