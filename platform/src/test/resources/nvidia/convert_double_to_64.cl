#include "inputs.h"

TEST {
  double x = edge_float(0) * (1 + ID * 0x1p-40);
  PUT64(0, (long)x);
  PUT64(2, (ulong)x);
  PUT64(4, convert_long_sat(x));
}

// gives: 0 0 0 0 ffffffff ffffffff 7f 80
// gives: ffffff7f ff 100 12c 8000 ffff7fff 10000 11170
// gives: 7fffff80 80000000 80000000 b2d05e00 4d2fa200 0 2a05f200 ffffffff
// gives: 0 ffffffff ffffffff 0 0 ffffffff 0 0

// gives: 0 0 0 0 ffffffff ffffffff 0 0
// gives: ffffffff 0 0 0 0 ffffffff 0 0
// gives: 0 0 ffffffff 0 ffffffff 1 1 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000

// gives: 0 0 0 0 0 0 7f 80
// gives: 0 ff 100 12c 8000 0 10000 11170
// gives: 7fffff80 80000000 0 b2d05e00 0 0 2a05f200 c77e800
// gives: 0 ffffffff ffffffff 0 0 ffffffff 0 0

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 1 1 8ac72300
// gives: 0 ffffffff ffffffff 0 0 ffffffff 0 80000000

// gives: 0 0 0 0 ffffffff ffffffff 7f 80
// gives: ffffff7f ff 100 12c 8000 ffff7fff 10000 11170
// gives: 7fffff80 80000000 80000000 b2d05e00 4d2fa200 0 2a05f200 ffffffff
// gives: 0 ffffffff ffffffff 0 0 ffffffff 0 0

// gives: 0 0 0 0 ffffffff ffffffff 0 0
// gives: ffffffff 0 0 0 0 ffffffff 0 0
// gives: 0 0 ffffffff 0 ffffffff 1 1 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000
