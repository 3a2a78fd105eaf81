// work-items: 64
#include "inputs.h"

TEST {
  uint a = noise(1), r;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }" : "=r"(r) : "r"(a & 1));
  PUT(0, r);
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, !p, 0xffffffff; }" : "=r"(r) : "r"(a & 1));
  PUT(1, r);
  asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; vote.sync.all.pred q, p, -1; selp.u32 %0, 1, 0, q; }" : "=r"(r) : "r"((uint)(ID < 40)));
  PUT(2, r);
  asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; vote.sync.any.pred q, p, -1; selp.u32 %0, 1, 0, q; }" : "=r"(r) : "r"((uint)(ID == 40)));
  PUT(3, r);
  asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; vote.sync.uni.pred q, p, -1; selp.u32 %0, 1, 0, q; }" : "=r"(r) : "r"((uint)(ID > 40)));
  PUT(4, r);
}

// gives: b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b
// gives: b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b
// gives: b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b
// gives: b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b b2268e5b
// gives: 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e
// gives: 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e
// gives: 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e
// gives: 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e 706d0b8e

// gives: 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4
// gives: 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4
// gives: 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4
// gives: 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4 4dd971a4
// gives: 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471
// gives: 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471
// gives: 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471
// gives: 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471 8f92f471

// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1

// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 1 1 1 1 1 1 1 1
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
