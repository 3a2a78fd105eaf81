#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), c = noise(3), r;
  asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, %2; selp.b32 %0, %1, %3, p; }" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(0, r);
  asm volatile("{ .reg .pred p; setp.hs.u32 p, %1, %2; mov.u32 %0, 7; @p add.u32 %0, %1, 1; @!p xor.b32 %0, %0, 1; }" : "=r"(r) : "r"(a), "r"(b));
  PUT(1, r);
  asm volatile("{ .reg .u32 t, u; add.u32 t, %1, 3; mul.lo.u32 u, t, t; sub.u32 %0, u, t; }" : "=r"(r) : "r"(a));
  PUT(2, r);
  asm volatile("set.gt.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(3, r);
  asm volatile("slct.b32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(4, r);
}

// gives: feeeb8ff 72edc356 adf06454 afa19538 b52b6017 20a0dbe6 ebe2cec5 e824dd18
// gives: 40b37f80 8b67bf39 6a113cb 39759a23 4854575b e820d19a a1ff904a 9d9b5c38
// gives: e9be7fe7 720e74f9 df4748a0 81b226b2 665fb02a d56c4b74 a4547777 17ae21e0
// gives: b10d83 b946ad93 1379a54e ba95c1b8 4bf9e023 18b4c61 ddfabdef e2745003

// gives: feeeb900 d528b260 adf06455 6 6 6 ebe2cec6 e824dd19
// gives: 6 6 6 6 6 5c71967d a1ff904b 6
// gives: e02923d5 6 1a560712 6 b22c6e1f 6 5d184771 6
// gives: 3434db91 5b4534b0 6 6 6 6 ece9965f e2745004

// gives: 7e7d2b02 79c3bb22 3283b13a cc252550 8b02ee50 bf879e28 443ad78 f66ac3be
// gives: e262e7fc dbad6d4 907fc03c f618237e 52843524 20257c82 2bd26dc ff568342
// gives: dfb95aba fef6e314 b74c127c c1dc1544 3c8bf220 71ef0adc aa68b636 c7622d66
// gives: 73d7fad6 a3879712 a3d9de50 422a516e c634a57e d1d83aac fffe3a60 53ff701e

// gives: ffffffff ffffffff ffffffff 0 0 0 ffffffff ffffffff
// gives: 0 0 0 0 0 ffffffff ffffffff 0
// gives: ffffffff 0 ffffffff 0 ffffffff 0 ffffffff 0
// gives: ffffffff ffffffff 0 0 0 0 ffffffff ffffffff

// gives: feeeb8ff d528b25f adf06454 c2a9af2a d1c2245c 20a0dbe6 ebe2cec5 e824dd18
// gives: 3ac04a6a ff78606c 7c2bd351 39759a23 190cc792 3799b015 3c6db38a f9c5b455
// gives: 9bfd6cf3 720e74f9 100f6ed0 81b226b2 b22c6e1e cbe7c1c2 1961461f 17ae21e0
// gives: 3434db90 2bee35c3 16b24446 abdf1929 4bf9e023 7512d083 8461cfe8 14433b14
