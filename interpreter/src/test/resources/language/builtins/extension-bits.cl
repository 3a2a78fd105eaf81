// Bit fields, and dot products of bytes. The values come from memory, so that nothing folds.
#include "check.h"

#if !cl_khr_extended_bit_ops || !__opencl_c_integer_dot_product_input_4x8bit_packed
#error the macros are missing
#endif

kernel void test(global uint *zeros) {
  uint z = zeros[0];
  CHECK_EQ(bitfield_insert(0xffffffffu + z, 0x1a5u, 4, 8), 0xfffffa5fu);
  CHECK_EQ(bitfield_insert((char2)(0, -1), (char2)(3, 0), 6 + z, 2), (char2)(-64, 63));
  CHECK_EQ(bitfield_insert(1L, -2L, z, 64), -2L);
  CHECK_EQ(bitfield_insert(1L, -2L, 64, z), 1L);
  CHECK_EQ(bitfield_extract_signed(0xf70u + z, 4, 8), -9);
  CHECK_EQ(bitfield_extract_signed((uchar)0x80, z, 8), -128);
  CHECK_EQ(bitfield_extract_signed(-1L, 64, z), 0);
  CHECK_EQ(bitfield_extract_unsigned((short2)(-1, 0x1230), 4 + z, 12), (ushort2)(0xfff, 0x123));
  CHECK_EQ(bitfield_extract_unsigned(-1L, z, 64), ULONG_MAX);
  CHECK_EQ(bit_reverse((char)(1 + z)), -128);
  CHECK_EQ(bit_reverse((short2)(-2, 6)), (short2)(0x7fff, 0x6000));
  CHECK_EQ(bit_reverse(1u + z), 0x80000000u);
  CHECK_EQ(bit_reverse(LONG_MIN + z), 1);

  uchar4 u = (uchar4)(255, 2, 3, 4 + z);
  char4 s = as_char4(u);
  uint packed = as_uint(u);
  CHECK(dot(u, u) == 65054 && dot(s, s) == 30 && dot(u, s) == -226 && dot(s, u) == -226);
  CHECK_EQ(dot_acc_sat(u, u, UINT_MAX - 9), UINT_MAX);
  CHECK_EQ(dot_acc_sat(s, s, INT_MAX - 9), INT_MAX);
  CHECK_EQ(dot_acc_sat(u, s, INT_MIN + 9), INT_MIN);
  CHECK_EQ(dot_acc_sat(s, u, 26), -200);
  CHECK(dot_4x8packed_uu_uint(packed, packed) == 65054 && dot_4x8packed_ss_int(packed, packed) == 30);
  CHECK(dot_4x8packed_us_int(packed, 1) == 255 && dot_4x8packed_su_int(packed, 1) == -1);
  CHECK_EQ(dot_acc_sat_4x8packed_uu_uint(packed, packed, UINT_MAX - 9), UINT_MAX);
  CHECK_EQ(dot_acc_sat_4x8packed_su_int(packed, 1, INT_MIN), INT_MIN);
  CHECK_EQ(dot(2.5f, 2), 5);
}
