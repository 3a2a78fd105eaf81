// work-items: 40
#include "inputs.h"

TEST {
  uint r;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(r));
  PUT(0, r);
  asm volatile("mov.u32 %0, %%lanemask_lt;" : "=r"(r));
  PUT(1, r);
  asm volatile("mov.u32 %0, %%lanemask_ge;" : "=r"(r));
  PUT(2, r);
  asm volatile("mov.u32 %0, %%lanemask_eq;" : "=r"(r));
  PUT(3, r);
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(r));
  PUT(4, r);
  asm volatile("mov.u32 %0, %%ntid.x;" : "=r"(r));
  PUT(5, r);
  asm volatile("mov.u32 %0, WARP_SZ;" : "=r"(r));
  PUT(6, r);
}

// gives: 0 1 2 3 4 5 6 7
// gives: 8 9 a b c d e f
// gives: 10 11 12 13 14 15 16 17
// gives: 18 19 1a 1b 1c 1d 1e 1f
// gives: 0 1 2 3 4 5 6 7

// gives: 0 1 3 7 f 1f 3f 7f
// gives: ff 1ff 3ff 7ff fff 1fff 3fff 7fff
// gives: ffff 1ffff 3ffff 7ffff fffff 1fffff 3fffff 7fffff
// gives: ffffff 1ffffff 3ffffff 7ffffff fffffff 1fffffff 3fffffff 7fffffff
// gives: 0 1 3 7 f 1f 3f 7f

// gives: ffffffff fffffffe fffffffc fffffff8 fffffff0 ffffffe0 ffffffc0 ffffff80
// gives: ffffff00 fffffe00 fffffc00 fffff800 fffff000 ffffe000 ffffc000 ffff8000
// gives: ffff0000 fffe0000 fffc0000 fff80000 fff00000 ffe00000 ffc00000 ff800000
// gives: ff000000 fe000000 fc000000 f8000000 f0000000 e0000000 c0000000 80000000
// gives: ffffffff fffffffe fffffffc fffffff8 fffffff0 ffffffe0 ffffffc0 ffffff80

// gives: 1 2 4 8 10 20 40 80
// gives: 100 200 400 800 1000 2000 4000 8000
// gives: 10000 20000 40000 80000 100000 200000 400000 800000
// gives: 1000000 2000000 4000000 8000000 10000000 20000000 40000000 80000000
// gives: 1 2 4 8 10 20 40 80

// gives: 0 1 2 3 4 5 6 7
// gives: 8 9 a b c d e f
// gives: 10 11 12 13 14 15 16 17
// gives: 18 19 1a 1b 1c 1d 1e 1f
// gives: 20 21 22 23 24 25 26 27

// gives: 28 28 28 28 28 28 28 28
// gives: 28 28 28 28 28 28 28 28
// gives: 28 28 28 28 28 28 28 28
// gives: 28 28 28 28 28 28 28 28
// gives: 28 28 28 28 28 28 28 28

// gives: 20 20 20 20 20 20 20 20
// gives: 20 20 20 20 20 20 20 20
// gives: 20 20 20 20 20 20 20 20
// gives: 20 20 20 20 20 20 20 20
// gives: 20 20 20 20 20 20 20 20
