// The lanes past the end of the data have left when their neighbours ask for their values.
kernel void swap_pairs(global int *data, int count) {
  size_t i = get_global_id(0);
  if (i >= count)
    return;
  data[i] = sub_group_shuffle_xor(data[i], 1);
}
