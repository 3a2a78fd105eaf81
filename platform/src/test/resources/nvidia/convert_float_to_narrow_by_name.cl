#include "inputs.h"

TEST {
  float x = edge_float(0);
  PUT(0, convert_char(x));
  PUT(1, convert_uchar(x));
  PUT(2, convert_short(x));
  PUT(3, convert_ushort_rte(x));
  PUT(4, convert_uchar2((float2)(x, 1)).x);
}

// gives: 0 0 0 0 ffffffff ffffffff 7f 7f
// gives: ffffff80 7f 7f 7f 7f ffffff80 7f 7f
// gives: 7f 7f ffffff80 7f ffffff80 7f 7f 7f
// gives: ffffff80 7f 7f ffffff80 0 7f ffffff80 0

// gives: 0 0 0 0 0 0 7f 80
// gives: 0 ff ff ff ff 0 ff ff
// gives: ff ff 0 ff 0 ff ff ff
// gives: 0 ff ff 0 0 ff 0 0

// gives: 0 0 0 0 ffffffff ffffffff 7f 80
// gives: ffffff7f ff 100 12c 7fff ffff8000 7fff 7fff
// gives: 7fff 7fff ffff8000 7fff ffff8000 7fff 7fff 7fff
// gives: ffff8000 7fff 7fff ffff8000 0 7fff ffff8000 0

// gives: 0 0 0 0 0 0 80 80
// gives: 0 100 100 12c 8000 0 ffff ffff
// gives: ffff ffff 0 ffff 0 ffff ffff ffff
// gives: 0 ffff ffff 0 0 ffff 0 0

// gives: 0 0 0 0 0 0 7f 80
// gives: 0 ff ff ff ff 0 ff ff
// gives: ff ff 0 ff 0 ff ff ff
// gives: 0 ff ff 0 0 ff 0 0
