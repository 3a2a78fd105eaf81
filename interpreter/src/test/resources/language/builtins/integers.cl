// The integer functions at the limits of their types.
#include "check.h"

// checks: overflow
kernel void test() {
  CHECK_EQ(abs((char)-128), 128);
  CHECK_EQ(abs((int2)(INT_MIN, -3)), (uint2)(0x80000000u, 3));
  CHECK_EQ(abs(0xffffffffu), 0xffffffffu);
  CHECK_EQ(abs_diff((char)-128, (char)127), 255);
  CHECK_EQ(abs_diff(LONG_MIN, LONG_MAX), ULONG_MAX);
  CHECK_EQ(abs_diff(1u, UINT_MAX), UINT_MAX - 1);
  CHECK_EQ(add_sat((uchar2)(200, 1), (uchar2)(100, 2)), (uchar2)(255, 3));
  CHECK_EQ(add_sat(INT_MIN, -1), INT_MIN);
  CHECK_EQ(add_sat(UINT_MAX, 2u), UINT_MAX);
  CHECK_EQ(add_sat(LONG_MAX, 1L), LONG_MAX);
  CHECK_EQ(sub_sat(1u, 2u), 0);
  CHECK_EQ(sub_sat((short)-30000, (short)30000), SHRT_MIN);
  CHECK_EQ(sub_sat(1UL, ULONG_MAX), 0);
  CHECK_EQ(mad_sat(UINT_MAX, UINT_MAX, UINT_MAX), UINT_MAX);
  CHECK_EQ(mad_sat((char)-128, (char)127, (char)5), -128);
  CHECK_EQ(mad_sat(LONG_MAX, 2L, LONG_MIN), LONG_MAX - 1);
  CHECK_EQ(hadd(UINT_MAX, UINT_MAX - 1), UINT_MAX - 1);
  CHECK_EQ(rhadd(UINT_MAX, UINT_MAX - 1), UINT_MAX);
  CHECK_EQ(hadd(-1, -2), -2);
  CHECK_EQ(rhadd((char)127, (char)126), 127);
  CHECK_EQ(mul_hi(UINT_MAX, UINT_MAX), UINT_MAX - 1);
  CHECK_EQ(mul_hi(-1, 1), -1);
  CHECK_EQ(mul_hi((ushort)65535, (ushort)65535), 65534);
  CHECK_EQ(mad_hi(ULONG_MAX, 4UL, 1UL), 4);
  CHECK_EQ(mad24(-3, 1000, 1), -2999);
  CHECK_EQ(mul24(4096u, 4096u), 1 << 24);
  CHECK_EQ(clz((char2)(0, -1)), (char2)(8, 0));
  CHECK_EQ(clz(1L), 63);
  CHECK_EQ(ctz((short2)(0, 8)), (short2)(16, 3));
  CHECK_EQ(popcount((char)-1), 8);
  CHECK_EQ(rotate((uchar3)0x81, (uchar3)(0, 1, 15)), (uchar3)(0x81, 3, 0xc0));
  CHECK_EQ(rotate((short)0x4001, (short)1), (short)0x8002);
  CHECK_EQ(rotate(1u, 0xffffffffu), 0x80000000u);
  CHECK_EQ(rotate(LONG_MIN, 65L), 1);
  CHECK_EQ(upsample((char)-1, (uchar)0xfe), -2);
  CHECK_EQ(upsample(1u, 0x80000000u), 0x180000000UL);
  CHECK_EQ(min(1u, UINT_MAX), 1);
  CHECK_EQ(max((ulong2)(1, ULONG_MAX), 5UL), (ulong2)(5, ULONG_MAX));
  CHECK_EQ(clamp((int3)(-5, 2, 9), 0, 4), (int3)(0, 2, 4));
}
