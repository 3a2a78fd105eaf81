#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r, s;
  asm("sub.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;" : "=r"(r), "=r"(s) : "r"(a), "r"(b));
  PUT(0, s);
  asm("add.cc.u32 %0, %2, %3; subc.u32 %1, 0, 0;" : "=r"(r), "=r"(s) : "r"(a), "r"(b));
  PUT(1, s);
}

// gives: 1 1 1 0 0 0 1 1
// gives: 0 0 0 0 0 1 1 0
// gives: 1 0 1 0 1 0 1 0
// gives: 1 1 0 0 0 0 1 1

// gives: 0 0 ffffffff 0 ffffffff ffffffff 0 ffffffff
// gives: 0 0 0 ffffffff ffffffff ffffffff ffffffff 0
// gives: 0 ffffffff ffffffff 0 0 0 ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 0 ffffffff
