#include "check.h"

typedef struct { int key; constant char *name; float2 at; } Row;

constant int primes[] = {2, 3, 5, 7};
constant int *constant third = &primes[2];
constant Row rows[] = {{1, "one"}, {2, "two", (float2)(0.5f, 1.0f / 4)}};
constant float4 ramp = (float4)(0, (float2)(1, 2), 3) * 2.0f;
constant double scale = 1 ? -1.5 : 2;
constant ulong mask = ~0ul >> sizeof(int);
enum Wide { SMALL = 1, HUGE_ONE = 0x100000000 };

kernel void test() {
  constant short inner[2] = {-1, 'x'};
  int one = 1;
  CHECK_EQ(primes[one] + *third + third[one], 15);
  CHECK_EQ(rows[one].name[one], 'w');
  CHECK_EQ(rows[one].at, (float2)(0.5f, 0.25f));
  CHECK_EQ(ramp.wy, (float2)(6, 2));
  CHECK_EQ(scale, -1.5);
  CHECK_EQ(mask >> 56, 15);
  CHECK_EQ(inner[0] + inner[one], 119);
  CHECK_EQ("text"[one + 3], 0);
  CHECK_EQ(HUGE_ONE >> 32, SMALL);
  printf("%s\n", rows[0].name); // expect: one
}
