#include "inputs.h"

TEST {
  uint a = edge(0), b = edge(7), c = edge(13), r0, r1, r2;
  asm("add.cc.u32 %0, %3, %4;\n\t"
      "addc.cc.u32 %1, %4, %5;\n\t"
      "addc.u32 %2, 0, 0;"
      : "=r"(r0), "=r"(r1), "=r"(r2) : "r"(a), "r"(b), "r"(c));
  PUT(0, r0), PUT(1, r1), PUT(2, r2);
}

// gives: 21 40 42 106 108 801e 8020 10020
// gives: 80003e 800040 10000fe 1000100 16eb5ff 1234d678 8000fffe 807fffff
// gives: 80800001 9bbcdeef 0 ee35ff 11b45678 7ffffeff 7ffffff9 7fffffff
// gives: 9abcdeef ff000000 ff800000 ff800002 ffffff07 1 1d 1f

// gives: 8021 1003e 80003f 8000ff 10000ff 1007fff 16eb600 12355677
// gives: 807ffffe 80800000 81000000 9bbcdef0 6e3600 11b45677 7f7fffff 7fffff00
// gives: 7ffffffa 9abcdeee ff000000 ff800000 ff800002 ffffff03 1 7
// gives: 1f 20 22 41 47 108 120 8020

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 1 1 1 1
// gives: 1 1 1 0 0 0 1 1
// gives: 1 0 0 0 0 0 0 0
