#include "inputs.h"

TEST {
  double x = edge_float(0) * (1 + ID * 0x1p-40);
  global uchar *bytes = (global uchar *)(out + ID);
  bytes[0] = (char)x;
  bytes[1] = (uchar)x;
  ((global short *)bytes)[1] = (short)x;
  PUT(1, (ushort)x);
}

// gives: 0 0 0 0 ffff00ff ffff00ff 7f7f7f 808080
// gives: ff7f007f ffffff 1000000 12c2c2c 7fff00ff 80000000 7fffffff 7fffffff
// gives: 7fffffff 7fffffff 80000000 7fffffff 80000000 7fffffff 7fffffff 7fffffff
// gives: 80000000 7fffffff 7fffffff 80000000 0 7fffffff 80000000 80000000

// gives: 0 0 0 0 0 0 7f 80
// gives: 0 ff 100 12c 8000 0 ffff ffff
// gives: ffff ffff 0 ffff 0 ffff ffff ffff
// gives: 0 ffff ffff 0 0 ffff 0 8000
