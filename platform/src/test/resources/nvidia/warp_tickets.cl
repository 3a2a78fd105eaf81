#include "inputs.h"

TEST {
  local uint next;
  next = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT(0, atomic_inc(&next));
  PUT(1, atomic_xchg(&next, ID));
}

// gives: 0 1 2 3 4 5 6 7
// gives: 8 9 a b c d e f
// gives: 10 11 12 13 14 15 16 17
// gives: 18 19 1a 1b 1c 1d 1e 1f
// gives: 20 0 1 2 3 4 5 6
// gives: 7 8 9 a b c d e
// gives: f 10 11 12 13 14 15 16
// gives: 17 18 19 1a 1b 1c 1d 1e
