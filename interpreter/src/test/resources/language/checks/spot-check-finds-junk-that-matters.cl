// global: 8
// local: 8
kernel void test(global float *out, local float *tile) {
  int id = get_local_id(0);
  if (id < 5) tile[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  float most = 0;
  for (int i = 0; i < 8; i++)
    if (tile[i] > most) // fault: uninitialized from 'tile' decides a branch
      most = tile[i];
  out[id] = most;
}
