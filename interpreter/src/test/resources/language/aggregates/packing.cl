// #pragma pack, and the alignment that a typedef or a variable asks for.
#include "check.h"

#define TWO 2
// The pragma's own name is no macro call.
#define pack(a, b, c, d) a
#pragma pack(push, 1)
struct Tight { char c; int i; float4 v; };
#pragma pack(push)
#pragma pack(TWO)
struct Even { char c; int i __attribute__((aligned(8))); };
struct __attribute__((aligned(8))) Wide { char c; int i; char d; };
#pragma pack(pop)
struct TightAgain { char c; long l; };
#pragma pack(pop)
struct Natural { char c; int i; };
_Pragma("pack(4)") struct Four { char c; long l; }; _Pragma("pack()")

typedef float4 __attribute__((aligned(4))) loose4;
typedef int __attribute__((aligned(16))) strict;
struct Loose { char c; loose4 v; };

kernel void test(global int *zero, global struct Tight *tight, global float *numbers) {
  CHECK(sizeof(struct Tight) == 21 && sizeof(struct TightAgain) == 9);
  CHECK(sizeof(struct Even) == 6 && sizeof(struct Wide) == 8);
  CHECK(sizeof(struct Natural) == 8 && sizeof(struct Four) == 12);
  tight[1].v = (float4)(1, 2, 3, 4);
  CHECK_EQ(tight[1].v[*zero + 2], 3);

  int line __attribute__((aligned(64))), __attribute__((aligned(32))) second;
  CHECK(__alignof__(line) == 64 && __alignof__(second) == 32);
  CHECK(_Alignof(loose4) == 4 && _Alignof(strict) == 16 && sizeof(struct Loose) == 20);
  global loose4 *shifted = (global loose4 *)(numbers + 1);
  shifted[1] = (float4)(5, 6, 7, 8);
  CHECK_EQ(numbers[8], 8);
}
