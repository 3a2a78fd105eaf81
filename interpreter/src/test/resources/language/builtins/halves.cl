// Built-ins on halves round once, to half.
#include "check.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void test() {
  half one = 1;
  CHECK_EQ(as_ushort(sqrt(one + one)), 0x3da8);
  CHECK_EQ(as_ushort(nextafter(one, (half)2)), 0x3c01);
  CHECK(isinf(exp((half)12)) && isnan(nan((ushort)1)));
  CHECK_EQ(isnormal(as_half2((ushort2)(0x03ff, 0x0400))), (short2)(0, -1));
  CHECK_EQ(signbit(-one), 1);
  CHECK_EQ(convert_half(1 + 0x1p-11 + 0x1p-40), (half)(1 + 0x1p-10f));
  CHECK_EQ(convert_half_rtz(100000), (half)65504);
  CHECK_EQ(convert_half_rtp((short)2049), (half)2050);
  CHECK_EQ(length((half2)(3000, 4000)), (half)5000);
  CHECK_EQ(bitselect(one, -one, (half)-0.0f), -one);
  half whole;
  CHECK_EQ(as_ushort(fract((half)-0x1p-20f, &whole)), 0x3bff);
  CHECK_EQ(whole, -one);
}
