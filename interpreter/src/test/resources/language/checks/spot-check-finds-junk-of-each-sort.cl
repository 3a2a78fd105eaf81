// global: 8
// local: 8
kernel void test(global float *out, local float *tile) {
  int id = get_local_id(0);
  if (id < 5) tile[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  // A weight of zero hides all junk but a NaN.
  out[id] = tile[id] * (id < 5) + 1; // fault: uninitialized from 'tile' is stored
}
