// The __builtin_ functions of clang.
#include "check.h"

// checks: data-race,uninitialized
kernel void test(global int *zero) {
  CHECK_EQ(__builtin_clz(1) + __builtin_ctzl(1L << 40) + __builtin_popcountll(-1), 135);
  CHECK_EQ(__builtin_ffs(0) + __builtin_ffs(8), 4);
  CHECK_EQ(__builtin_bswap16(0x12f4), 0xf412);
  CHECK_EQ(__builtin_bswap32(0x12345678), 0x78563412);
  CHECK_EQ(__builtin_bitreverse8(3), 0xc0);
  CHECK_EQ(__builtin_rotateright64(1, 1), 1UL << 63);
  CHECK_EQ(__builtin_expect(7, 0), 7);
  CHECK_EQ(__builtin_sqrtf(16) + __builtin_fabs(-1) + __builtin_abs(-2), 7.0);
  CHECK(__builtin_isnan(NAN));

  uchar bytes[4] = {1, 2, 3, 4};
  __builtin_memmove(bytes + 1, bytes, 3 + *zero);
  CHECK_EQ(vload4(0, bytes), (uchar4)(1, 1, 2, 3));
  __builtin_memset(bytes, 9, 2);
  __builtin_memcpy(zero, bytes, 4);
  CHECK_EQ(*zero, 0x03020909);
}
