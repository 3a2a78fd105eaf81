// Intel's block reads and writes. An image has 4 x 4 pixels of 4 bytes.
#include "check.h"

// checks: data-race
// options: -cl-std=CL3.0
// sub-group: 4
// global: 4
// local: 4
kernel void test(global uint *words, read_write image2d_t image) {
  uint lane = get_sub_group_local_id();
  intel_sub_group_block_write2(words, (uint2)(lane, 10 + lane));
  intel_sub_group_block_write2(image, (int2)(4, 2), (uint2)(lane, 10 + lane));
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE);
  CHECK_EQ(words[5], 11);
  CHECK_EQ(intel_sub_group_block_read(words + 4), 10 + lane);
  CHECK_EQ(intel_sub_group_block_read_uc4((global uchar *)words), (uchar4)(0, 1, 2, 3) * (uchar)(lane == 0));
  CHECK_EQ(intel_sub_group_block_read_us((global ushort *)(words + 4)), lane % 2 ? 0 : 10 + lane / 2);
  CHECK_EQ(as_uint(read_imagef(image, (int2)(3, 3)).x), 12);
  CHECK_EQ(intel_sub_group_block_read2(image, (int2)(8, 3)), (uint2)(lane ? 12 : 11));
}
