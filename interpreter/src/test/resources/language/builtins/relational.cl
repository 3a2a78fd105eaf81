// True is 1 for a scalar and -1 for a lane; masks go by the top bit of a lane.
#include "check.h"

// checks: overflow
kernel void test() {
  CHECK_EQ(isless(1.0, 2.0), 1);
  CHECK_EQ(isless((double2)(1, NAN), (double2)2), (long2)(-1, 0));
  CHECK_EQ(isnotequal((float2)(NAN, 1), (float2)1), (int2)(-1, 0));
  CHECK_EQ(islessgreater((float3)(NAN, 1, 2), (float3)1), (int3)(0, 0, -1));
  CHECK_EQ(isunordered(NAN, 1.0f) + 2 * isordered(NAN, 1.0f), 1);
  float4 kinds = (float4)(FLT_MIN, 0x1p-127f, -INFINITY, NAN);
  CHECK_EQ(isnormal(kinds), (int4)(-1, 0, 0, 0));
  CHECK_EQ(isfinite(kinds), (int4)(-1, -1, 0, 0));
  CHECK_EQ(isinf(kinds), (int4)(0, 0, -1, 0));
  CHECK_EQ(signbit((double2)(-0.0, 0.0)), (long2)(-1, 0));

  CHECK(any((char2)(1, -1)) == 1 && any((long2)(1, LONG_MAX)) == 0 && any(1) == 0);
  CHECK(all((short2)(1, -1)) == 0 && all((int3)-5) == 1);
  CHECK_EQ(select(1, 2, 1), 2);
  CHECK_EQ(select(1.0, 2.0, 1L << 40), 2.0);
  CHECK_EQ(select((uchar2)1, (uchar2)2, (uchar2)(1, 128)), (uchar2)(1, 2));
  CHECK_EQ(bitselect(0xf0f0u, 0x1234u, 0x00ffu), 0xf034u);
  CHECK_EQ(bitselect(3.0f, -1.0f, -0.0f), -3.0f);
}
