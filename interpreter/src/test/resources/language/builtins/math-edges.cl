// The special values of the math functions, signs of zero included.
#include "check.h"

#define SAME(actual, expected) CHECK_EQ(as_int(actual), as_int(expected))

kernel void test() {
  SAME(round(0.49999997f), 0.0f);
  SAME(round(-2.5f), -3.0f);
  SAME(rint(2.5f), 2.0f);
  SAME(trunc(-0.5f), -0.0f);
  SAME(ceil(-0.5f), -0.0f);
  CHECK_EQ(round(0.49999999999999994), 0.0);
  CHECK_EQ(round(4503599627370497.0), 4503599627370497.0);
  SAME(fmin(NAN, 1.0f), 1.0f);
  SAME(fmax(1.0f, NAN), 1.0f);
  SAME(maxmag(-3.0f, 2.0f), -3.0f);
  SAME(minmag(-2.0f, 2.0f), -2.0f);
  SAME(fdim(1.0f, 2.0f), 0.0f);
  CHECK(isnan(fdim(NAN, 2.0f)));
  SAME(pow(1.0f, NAN), 1.0f);
  SAME(pow(-1.0f, INFINITY), 1.0f);
  SAME(pow(-0.0f, -3.0f), -INFINITY);
  SAME(pow(-2.0f, 3.0f), -8.0f);
  SAME(pown(NAN, 0), 1.0f);
  CHECK(all(isnan(powr((float4)(-1, 0, INFINITY, 1), (float4)(2, 0, 0, INFINITY)))));
  SAME(powr(-0.0f, -1.0f), INFINITY);
  SAME(rootn(-8.0f, 3), -2.0f);
  SAME(rootn(-0.0f, -3), -INFINITY);
  CHECK(isnan(rootn(-8.0f, 2)) && isnan(rootn(8.0f, 0)));
  CHECK_EQ(rootn(0x1p999, 3), 0x1p333);
  SAME(sinpi(-3.0f), -0.0f);
  SAME(sinpi(1.5f), -1.0f);
  SAME(cospi(2.5f), 0.0f);
  SAME(tanpi(1.0f), -0.0f);
  SAME(tanpi(1.5f), -INFINITY);
  SAME(atan2pi(-0.0f, -1.0f), -1.0f);
  SAME(atanh(-1.0f), -INFINITY);
  SAME(tgamma(-0.0f), -INFINITY);
  SAME(tgamma(5.0f), 24.0f);
  CHECK(isnan(tgamma(-2.0f)) && isnan(tgamma(-INFINITY)) && isinf(tgamma(200.0)));
  SAME(lgamma(-2.0f), INFINITY);
  SAME(erf(-0.0f), -0.0f);
  SAME(erfc(-INFINITY), 2.0f);
  SAME(hypot(NAN, -INFINITY), INFINITY);
  SAME(hypot(0x3p100f, 0x4p100f), 0x5p100f);
  SAME(fma(1 + 0x1p-23f, 1 - 0x1p-23f, -1.0f), -0x1p-46f);
  SAME(fmod(-7.0f, 7.0f), -0.0f);
  SAME(remainder(7.0f, 2.0f), -1.0f);
  SAME(ldexp(1.0f, -149), 0x1p-149f);
  SAME(ldexp(1.0f, INT_MAX), INFINITY);
  SAME(logb(0x1p-149f), -149.0f);
  CHECK_EQ(ilogb((double3)(0, NAN, 0x1p-1074)), (int3)(FP_ILOGB0, FP_ILOGBNAN, -1074));
  SAME(nextafter(0.0f, -1.0f), -0x1p-149f);
  SAME(copysign(2.0f, -0.0f), -2.0f);
  CHECK(isnan(nan(0u)) && isnan(nan(5UL)));
  SAME(pow(-NAN, nan(7u)), NAN);
  SAME(rint(-NAN), NAN);
  CHECK_EQ(log2(0x1p-1074), -1074.0);
  SAME(native_recip(4.0f) + half_divide(1.0f, 4.0f) + native_rsqrt(4.0f), 1.0f);
}
