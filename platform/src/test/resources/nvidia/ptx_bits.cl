#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("popc.b32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(0, r);
  asm volatile("clz.b32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(1, r);
  asm volatile("brev.b32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(2, r);
  asm volatile("bfind.u32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(3, r);
  asm volatile("bfind.s32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(4, r);
  asm volatile("bfind.shiftamt.u32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(5, r);
  asm volatile("not.b32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(6, r);
  asm volatile("neg.s32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(7, r);
  asm volatile("abs.s32 %0, %1;" : "=r"(r) : "r"(edge(0)));
  PUT(8, r);
  asm volatile("brev.b64 %0, %1;" : "=l"(w) : "l"(x));
  PUT64(9, w);
  asm volatile("clz.b64 %0, %1;" : "=r"(r) : "l"(x >> 2 * ID));
  PUT(11, r);
  asm volatile("bfind.s64 %0, %1;" : "=r"(r) : "l"((long)x >> 2 * ID));
  PUT(12, r);
}

// gives: 0 1 1 3 1 5 1 2
// gives: 6 1 8 1 f 1 10 17
// gives: 1 18 1 a d 1f 1 2
// gives: 13 8 1f 9 18 1e 1f 20

// gives: 20 1f 1e 1d 1c 1b 1a 1a
// gives: 1a 19 18 17 11 10 10 9
// gives: 8 8 7 7 3 1 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: 0 80000000 40000000 e0000000 10000000 f8000000 4000000 84000000
// gives: fc000000 2000000 ff000000 800000 fffe0000 10000 ffff0000 fffffe00
// gives: 100 ffffff00 80 6c7680 1e6a2c48 fffffffe 1 80000001
// gives: f7b3d59 ff fffffeff 1ff ffffff 9fffffff 7fffffff ffffffff

// gives: ffffffff 0 1 2 3 4 5 5
// gives: 5 6 7 8 e f f 16
// gives: 17 17 18 18 1c 1e 1f 1f
// gives: 1f 1f 1f 1f 1f 1f 1f 1f

// gives: ffffffff 0 1 2 3 4 5 5
// gives: 5 6 7 8 e f f 16
// gives: 17 17 18 18 1c 1e 1e 1e
// gives: 1e 17 17 16 7 2 0 ffffffff

// gives: ffffffff 1f 1e 1d 1c 1b 1a 1a
// gives: 1a 19 18 17 11 10 10 9
// gives: 8 8 7 7 3 1 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: ffffffff fffffffe fffffffd fffffff8 fffffff7 ffffffe0 ffffffdf ffffffde
// gives: ffffffc0 ffffffbf ffffff00 fffffeff ffff8000 ffff7fff ffff0000 ff800000
// gives: ff7fffff ff000000 feffffff fe91c9ff edcba987 80000000 7fffffff 7ffffffe
// gives: 6543210f ffffff 800000 7fffff ff 6 1 0

// gives: 0 ffffffff fffffffe fffffff9 fffffff8 ffffffe1 ffffffe0 ffffffdf
// gives: ffffffc1 ffffffc0 ffffff01 ffffff00 ffff8001 ffff8000 ffff0001 ff800001
// gives: ff800000 ff000001 ff000000 fe91ca00 edcba988 80000001 80000000 7fffffff
// gives: 65432110 1000000 800001 800000 100 7 2 1

// gives: 0 1 2 7 8 1f 20 21
// gives: 3f 40 ff 100 7fff 8000 ffff 7fffff
// gives: 800000 ffffff 1000000 16e3600 12345678 7fffffff 80000000 7fffffff
// gives: 65432110 1000000 800001 800000 100 7 2 1

// gives: ae37fe12 6ac3b74e 8924a572 1ca985f5 e806d4ad c5c136c0 bf1e45cc 8d099b90
// gives: 1fecd02 a1761f03 d3c88560 fea279ca daea2a12 598b0417 1104859 1c3ad9b9
// gives: e7fe7d97 be721f12 512e2fb 909be820 540dfa66 2ed236ab eeee2a25 f1f29f22
// gives: c1b08d00 c9b5629d c3b03459 1d83a95d af06a082 9076b7f1 f7bd5fbb cb0e7c23

// gives: aa34d773 67bb552d 50425ebe ff3a980a 87617ad2 9488bfe5 9511d9d8 ca6b1503
// gives: 23bc32e8 204eff90 3120091f 47a8671c efe0da15 a7c91411 c42e86a9 d64ff830
// gives: 7cc4a014 fb746028 9b8ab0de d86a5367 a8de7e23 2b4f174 a35ae42a ca636171
// gives: f80eb4c1 9c511598 bb289dd8 21bd84db 467ed77 b6e75450 ec668d87 9d331ede

// gives: 1 3 5 6 8 10 e 12
// gives: 11 12 19 17 19 1a 1c 1e
// gives: 20 23 24 2b 29 2a 2c 2f
// gives: 38 32 34 36 39 3a 3c 3e

// gives: 3e 3c 3a 38 36 2f 31 2d
// gives: 2e 2b 26 28 26 22 22 20
// gives: 1c 1c 19 14 16 13 12 10
// gives: 7 c a 8 6 4 1 ffffffff
