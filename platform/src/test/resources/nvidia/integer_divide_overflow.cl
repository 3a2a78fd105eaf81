#include "inputs.h"

TEST {
  int a = edge(0), b = ID / 64 - 1;
  PUT(0, a / b);
  PUT(1, a % b);
  PUT(2, abs(a));
  PUT(3, clz(a));
}

// gives: 0 ffffffff fffffffe fffffff9 fffffff8 ffffffe1 ffffffe0 ffffffdf
// gives: ffffffc1 ffffffc0 ffffff01 ffffff00 ffff8001 ffff8000 ffff0001 ff800001
// gives: ff800000 ff000001 ff000000 fe91ca00 edcba988 80000001 80000000 7fffffff
// gives: 65432110 1000000 800001 800000 100 7 2 1

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: 0 1 2 7 8 1f 20 21
// gives: 3f 40 ff 100 7fff 8000 ffff 7fffff
// gives: 800000 ffffff 1000000 16e3600 12345678 7fffffff 80000000 7fffffff
// gives: 65432110 1000000 800001 800000 100 7 2 1

// gives: 20 1f 1e 1d 1c 1b 1a 1a
// gives: 1a 19 18 17 11 10 10 9
// gives: 8 8 7 7 3 1 0 0
// gives: 0 0 0 0 0 0 0 0
