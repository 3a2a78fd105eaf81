// Each record is a tag byte and then a length, so the length is not on a 4-byte boundary.
kernel void lengths(global const uchar *records, global uint *out) {
  size_t i = get_global_id(0);
  out[i] = *(global const uint *)(records + 8 * i + 1);
}
