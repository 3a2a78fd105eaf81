#include "inputs.h"

TEST {
  double x = edge_float(0) * (1 + ID * 0x1p-40);
  PUT(0, (int)x);
  PUT(1, (uint)x);
  PUT(2, convert_int_rte(x));
  PUT(3, convert_uint_rtp(x));
  PUT(4, convert_int_sat(x));
}

// gives: 0 0 0 0 ffffffff ffffffff 7f 80
// gives: ffffff7f ff 100 12c 8000 ffff7fff 10000 11170
// gives: 7fffff80 7fffffff 80000000 7fffffff 80000000 7fffffff 7fffffff 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000

// gives: 0 0 0 0 0 0 7f 80
// gives: 0 ff 100 12c 8000 0 10000 11170
// gives: 7fffff80 80000000 0 b2d05e00 0 ffffffff ffffffff ffffffff
// gives: 0 ffffffff ffffffff 0 0 ffffffff 0 80000000

// gives: 0 0 1 ffffffff ffffffff fffffffe 80 80
// gives: ffffff7f 100 100 12c 8000 ffff7fff 10000 11170
// gives: 7fffff80 7fffffff 80000000 7fffffff 80000000 7fffffff 7fffffff 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000

// gives: 0 0 1 0 0 0 80 81
// gives: 0 100 101 12d 8001 0 10001 11171
// gives: 7fffff81 80000001 0 b2d05e01 0 ffffffff ffffffff ffffffff
// gives: 0 ffffffff ffffffff 0 1 ffffffff 0 80000000

// gives: 0 0 0 0 ffffffff ffffffff 7f 80
// gives: ffffff7f ff 100 12c 8000 ffff7fff 10000 11170
// gives: 7fffff80 7fffffff 80000000 7fffffff 80000000 7fffffff 7fffffff 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000
