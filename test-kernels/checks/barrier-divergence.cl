// Work-items past the end of the data leave before the barrier that the others wait at.
kernel void reverse(global int *data, int count) {
  local int tile[8];
  size_t i = get_local_id(0);
  if (i >= count)
    return;
  tile[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = tile[count - 1 - i];
}
