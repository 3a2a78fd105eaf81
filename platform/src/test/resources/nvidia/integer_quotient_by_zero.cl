#include "inputs.h"

TEST {
  uint a = edge(0), zero = ID / 64;
  ulong wide = (int)a * (ID % 2 ? 1L : 0x10001L);
  PUT(0, a / zero);
  PUT(1, (int)a / (int)zero);
  PUT64(2, wide / zero);
  PUT64(4, (long)wide / (long)zero);
}

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: ffffffff 0 ffffffff 0 ffffffff 0 ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: ffffffff 0 ffffffff 0 ffffffff 0 ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
