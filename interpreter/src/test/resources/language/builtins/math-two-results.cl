// The math functions that store a second result.
#include "check.h"

// checks: data-race,uninitialized
kernel void test(global float2 *stored, local int *exponent) {
  CHECK_EQ(fract((float2)(-0x1p-40f, 2.25f), stored), (float2)(0x1.fffffep-1f, 0.25f));
  CHECK_EQ(*stored, (float2)(-1, 2));
  CHECK_EQ(modf((float2)(-2.5f, INFINITY), stored), (float2)(-0.5f, 0));
  CHECK_EQ(*stored, (float2)(-2, INFINITY));
  CHECK_EQ(frexp(0x1.8p-140f, exponent), 0.75f);
  CHECK_EQ(*exponent, -139);

  int3 quotient;
  CHECK_EQ(remquo((double3)(7, -7, 1001), (double3)2, &quotient), (double3)(-1, 1, 1));
  CHECK_EQ(quotient, (int3)(4, -4, 500 % 128));

  int sign;
  CHECK(fabs(lgamma_r(-0.5f, &sign) - 1.2655121f) < 1e-6f);
  CHECK_EQ(sign, -1);

  float cosine;
  CHECK_EQ(sincos(1.0f, &cosine), sin(1.0f));
  CHECK_EQ(cosine, cos(1.0f));
}
