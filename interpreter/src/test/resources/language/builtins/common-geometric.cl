// The common and geometric functions.
#include "check.h"

kernel void test() {
  CHECK_EQ(clamp((float3)(-1, NAN, 3), 0.0f, 1.0f), (float3)(0, 0, 1));
  CHECK_EQ(mix((float2)(2, 4), (float2)(4, 0), 0.25f), (float2)(2.5f, 3));
  CHECK_EQ(step(1.0f, (float3)(0, 1, 2)), (float3)(0, 1, 1));
  CHECK_EQ(smoothstep(2.0, 4.0, (double3)(0, 3, 9)), (double3)(0, 0.5, 1));
  CHECK_EQ(sign((float3)(-7, NAN, 0x1p-149f)), (float3)(-1, 0, 1));
  CHECK(signbit(sign(-0.0f)));
  CHECK_EQ(degrees(M_PI), 180.0);
  CHECK_EQ(radians(180.0f), M_PI_F);

  CHECK_EQ(dot((float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8)), 70.0f);
  CHECK_EQ(cross((float4)(1, 2, 3, 9), (float4)(4, 5, 6, 9)), (float4)(-3, 6, -3, 0));
  CHECK_EQ(length((float2)(0x3p100f, 0x4p100f)), 0x5p100f);
  CHECK_EQ(length((double2)(0x3p1000, 0x4p1000)), 0x5p1000);
  CHECK_EQ(length((double2)(0x3p-1070, 0x4p-1070)), 0x5p-1070);
  CHECK_EQ(distance((float3)(1, 2, 3), (float3)(3, 5, 9)), 7.0f);
  CHECK_EQ(fast_length(-2.0f), 2.0f);
  CHECK_EQ(normalize((float2)(3, -4)), (float2)(0.6f, -0.8f));
  CHECK_EQ(normalize((double2)(0, 0x1p-1074)), (double2)(0, 1));
  CHECK_EQ(normalize((float3)0), (float3)0);
  CHECK_EQ(normalize((float2)(-INFINITY, 5)), (float2)(-1, 0));
  CHECK(all(isnan(normalize((float2)(NAN, 5)))));
}
