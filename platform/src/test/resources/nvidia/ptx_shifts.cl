#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(edge(0)));
  PUT(0, r);
  asm volatile("shr.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(edge(0)));
  PUT(1, r);
  asm volatile("shr.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(edge(0)));
  PUT(2, r);
  asm volatile("shl.b64 %0, %1, %2;" : "=l"(w) : "l"(x), "r"(edge(0)));
  PUT64(3, w);
  asm volatile("shr.s64 %0, %1, %2;" : "=l"(w) : "l"(x), "r"(edge(0)));
  PUT64(5, w);
}

// gives: feeeb8ff aa5164be b7c19150 7139d680 674aad00 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: feeeb8ff 6a94592f 2b7c1915 d5c4e7 24674a 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: feeeb8ff ea94592f eb7c1915 d5c4e7 24674a 0 ffffffff ffffffff
// gives: 0 ffffffff 0 0 0 0 ffffffff 0
// gives: ffffffff 0 0 ffffffff ffffffff 0 0 0
// gives: 0 0 0 0 0 0 ffffffff ffffffff

// gives: ceeb2c55 6955bbcc f5e90828 cae7f80 5e86e100 80000000 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: 487fec75 e5db86ad 3a949245 d0ca9c28 2b60174b d3fe8894 1b9b88a9 8151aca6
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: ceeb2c55 5a556ef3 5f5e9082 70a032b9 174b5e86 6d90747 33a278fd 4ecc858
// gives: 0 ffffffff 0 0 0 ffffffff ffffffff ffffffff
// gives: ffffffff 0 ffffffff 0 0 ffffffff ffffffff 0
// gives: 0 ffffffff ffffffff ffffffff 0 ffffffff ffffffff ffffffff

// gives: 487fec75 3976e1ab 13a94924 ff5f432a ffb52b60 0 0 0
// gives: 0 ffffffff 0 0 0 ffffffff ffffffff ffffffff
// gives: ffffffff 0 ffffffff 0 0 ffffffff ffffffff 0
// gives: 0 ffffffff ffffffff ffffffff 0 ffffffff ffffffff ffffffff
