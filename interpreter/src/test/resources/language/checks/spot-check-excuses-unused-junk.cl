// global: 8
// local: 8
kernel void test(global int *out) {
  local int flags[8];
  int id = get_local_id(0), sum = 0;
  if (id < 5) flags[id] = id & 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (flags[id]) sum++;
  if (id < 5) out[id] = sum;
}
