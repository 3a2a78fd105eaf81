// A function of an extension that the device lacks names that extension.
uint amd_bytealign(uint high, uint low, uint bytes) { return upsample(high, low) >> 8 * bytes; }

kernel void test(void) {
  uint own = amd_bytealign(1u, 2u, 3u);
  amd_bfe(own, 8u, 8u); // error: belongs to cl_amd_media_ops2, which only AMD
  asm("prmt.b32 %0, %0, 0, 0x0123;" : "+r"(own)); // error: 'prmt.b32' is not supported by device 'cldb'; --like nvidia
  asm("ld.global.nc.u32 %0, [%0];" : "+r"(own)); // error: 'ld.global.nc.u32' is not supported
  arm_dot(own, own); // error: belongs to cl_arm_integer_dot_product_int8, which cldb does not support
}
