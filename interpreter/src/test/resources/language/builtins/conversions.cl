// Conversions with saturation and rounding modes.
#include "check.h"

// checks: overflow
kernel void test() {
  float4 x = (float4)(2.5f, -2.5f, 3.5f, -0.5f);
  CHECK_EQ(convert_int4(x), (int4)(2, -2, 3, 0));
  CHECK_EQ(convert_int4_rte(x), (int4)(2, -2, 4, 0));
  CHECK_EQ(convert_long4_rtp(x), (long4)(3, -2, 4, 0));
  CHECK_EQ(convert_char4_rtn(x), (char4)(2, -3, 3, -1));

  float4 wild = (float4)(NAN, -1e30f, 1e30f, 3e9f);
  CHECK_EQ(convert_uchar4_sat(wild), (uchar4)(0, 0, 255, 255));
  CHECK_EQ(convert_int4_sat(wild), (int4)(0, INT_MIN, INT_MAX, INT_MAX));
  CHECK_EQ(convert_uint4_sat_rte(wild), (uint4)(0, 0, UINT_MAX, 3000000000u));
  CHECK_EQ(convert_ulong4_sat(wild), (ulong4)(0, 0, ULONG_MAX, 3000000000u));

  CHECK_EQ(convert_char2((int2)(200, 257)), (char2)(-56, 1));
  CHECK_EQ(convert_ushort((char)-1), 65535);
  CHECK_EQ(convert_char_sat((uchar)200), 127);
  CHECK_EQ(convert_int_sat(UINT_MAX), INT_MAX);
  CHECK_EQ(convert_long_sat(ULONG_MAX), LONG_MAX);
  CHECK_EQ(convert_ulong_sat(-1), 0);
  CHECK_EQ(convert_ulong_sat(UINT_MAX), UINT_MAX);
  CHECK_EQ(convert_uint2_sat((long2)(-1, 1L << 32)), (uint2)(0, UINT_MAX));

  CHECK_EQ(convert_float(UINT_MAX), 0x1p32f);
  CHECK_EQ(convert_float_rtz(UINT_MAX), 0x1.fffffep31f);
  CHECK_EQ(convert_float_rtn(-16777217), -16777218.0f);
  CHECK_EQ(convert_float(0x8000008000000001UL), 0x1.000002p63f);
  CHECK_EQ(convert_double_rtz(ULONG_MAX), 0x1.fffffffffffffp63);
  CHECK_EQ(convert_float_rtp(1 + 0x1p-50), 1 + 0x1p-23f);
  CHECK_EQ(convert_float_rtz(1e300), FLT_MAX);
}
