// A function of an extension that the device lacks names that extension.
uint amd_bytealign(uint high, uint low, uint bytes) { return upsample(high, low) >> 8 * bytes; }

kernel void test(void) {
  uint own = amd_bytealign(1u, 2u, 3u);
  amd_bfe(own, 8u, 8u); // error: belongs to cl_amd_media_ops2
  arm_dot(own, own); // error: belongs to cl_arm_integer_dot_product_int8, which cldb does not support
}
