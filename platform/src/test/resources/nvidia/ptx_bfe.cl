#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(edge(0)), "r"(b % 40));
  PUT(0, r);
  asm volatile("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b % 40), "r"(edge(0)));
  PUT(1, r);
  asm volatile("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(edge(0)), "r"(b % 40));
  PUT(2, r);
  asm volatile("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b % 40), "r"(edge(0)));
  PUT(3, r);
  asm volatile("bfe.u64 %0, %1, %2, %3;" : "=l"(w) : "l"(x), "r"(a % 80), "r"(b % 80));
  PUT64(4, w);
  asm volatile("bfe.s64 %0, %1, %2, %3;" : "=l"(w) : "l"(x), "r"(a % 80), "r"(b % 80));
  PUT64(6, w);
}

// gives: 2b8ff 4592f 1915 e7 24674a 0 0 0
// gives: 0 0 0 a23 0 1c 0 0
// gives: 123d4 0 560711 1b226b2 0 0 184770 110f0
// gives: 0 534af 0 cf4d08 e023 0 0 0

// gives: 0 0 0 1c 0 20a0dbe6 0 3a0937
// gives: 1d60 8b67bf3 3e15 0 64331 0 28 220
// gives: 0 720e74 0 0 b22c 1a 0 1
// gives: 6869b 0 0 0 0 31 ece996 0

// gives: fffeb8ff 4592f 1915 e7 24674a 0 ffffffff ffffffff
// gives: 0 ffffffff 0 fffffa23 0 fffffffc ffffffff 0
// gives: 123d4 0 560711 1b226b2 ffffffff 0 184770 ffff10f0
// gives: 0 fffd34af 0 cf4d08 ffffe023 0 ffffffff ffffffff

// gives: 0 0 0 1c 0 20a0dbe6 ffffffff fffa0937
// gives: 1d60 f8b67bf3 3e15 0 64331 0 ffffffe8 220
// gives: 0 720e74 0 0 ffffb22c 1a 0 ffffffff
// gives: 6869b 0 0 0 0 31 ffece996 ffffffff

// gives: 90ffd8eb e5db86ad 4ea 10c 5 8e9ff444 0 b1c0a8d6
// gives: e005d30f 7c374284 350 2bc ea16c1fd d 0 1
// gives: e9b 0 3d86a8ec 24279b2 1 6ab625ba 54275ac5 0
// gives: 583 1728d 0 ba95c1 fcc4 6b704 0 1887ce1a

// gives: 0 0 0 0 0 e 0 1d990
// gives: 102cdf 60 0 0 115d6 0 0 0
// gives: 0 0 6fa3a450 0 0 0 24547777 0
// gives: 0 0 0 0 0 0 0 0

// gives: 90ffd8eb e5db86ad 4ea 10c fffffffd 8e9ff444 0 b1c0a8d6
// gives: e005d30f 7c374284 350 2bc ea16c1fd d ffffffff ffffffff
// gives: fffffe9b 0 3d86a8ec fe4279b2 1 eab625ba 54275ac5 0
// gives: fffffd83 ffff728d ffffffff ffba95c1 fffffcc4 fffeb704 ffffffff f887ce1a

// gives: 0 0 0 0 ffffffff e 0 1d990
// gives: 102cdf ffffffe0 0 0 115d6 0 ffffffff ffffffff
// gives: ffffffff 0 efa3a450 ffffffff 0 ffffffff 24547777 0
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
