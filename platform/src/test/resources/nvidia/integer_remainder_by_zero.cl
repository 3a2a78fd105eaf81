#include "inputs.h"

TEST {
  uint a = edge(0), zero = ID / 64;
  PUT(0, a % zero);
  PUT(1, (int)a % (int)zero);
}

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
