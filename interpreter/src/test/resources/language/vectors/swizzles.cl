#include "check.h"

kernel void test(global int4 *memory) {
  int4 v = (int4)(1, 2, 3, 4);
  v = v.wzyx;
  CHECK_EQ(v, (int4)(4, 3, 2, 1));
  v.xy = v.yx;
  CHECK_EQ(v, (int4)(3, 4, 2, 1));
  v += v.yxxx;
  CHECK_EQ(v, (int4)(7, 7, 5, 4));
  v = v * v.x;
  CHECK_EQ(v, (int4)(49, 49, 35, 28));
  v.hi.lo = 0;
  v.odd++;
  CHECK_EQ(v, (int4)(49, 50, 0, 29));
  int16 wide = (int16)(v, v.lo, 7, 8, (int8)(9));
  CHECK_EQ(wide.s7F1, (int3)(8, 9, 50));
  CHECK_EQ(wide.even.hi, (int4)(9));

  memory[1].zx = (int2)(5, 6);
  memory[1].w -= 2;
  CHECK_EQ(memory[1], (int4)(6, 0, 5, -2));
  memory[1] = memory[1].wzyx;
  CHECK_EQ(memory[1], (int4)(-2, 5, 0, 6));

  int3 three = (int3)(1, 2, 3);
  CHECK_EQ(three.hi.x, 3);
  three.hi = (int2)(8, 9);
  CHECK_EQ(three, (int3)(1, 2, 8));
}
