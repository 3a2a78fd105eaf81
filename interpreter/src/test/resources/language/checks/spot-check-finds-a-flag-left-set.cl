// global: 8
// local: 4
kernel void test(global int *out) {
  local int found;
  if (get_global_id(0) == 99) found = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (found == 1) // fault: uninitialized from 'found' decides a branch
    out[get_global_id(0)] = 1;
}
