// The byte offset of each pixel. A 4K picture has more pixels than 24 bits can count.
kernel void offsets(global const int *pixel, global int *out) {
  int i = get_global_id(0);
  out[i] = mul24(pixel[i], 4);
}
