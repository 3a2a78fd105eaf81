#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), c = noise(3), r;
  asm volatile("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(edge(0)));
  PUT(0, r);
  asm volatile("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(edge(0)));
  PUT(1, r);
  asm volatile("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(edge(0)));
  PUT(2, r);
  asm volatile("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(edge(0)));
  PUT(3, r);
}

// gives: 72f35b5a a3258999 c65a326a 54d79535 c2245c24 10506df3 5eda8409 72b6f05
// gives: 9d602535 ff78606c be15e9a8 4141b7cc c8663c9 3799b015 50ffc825 a200bddf
// gives: 9bfd6cf3 39073a7c 100f6ed0 c108f05a 68b22c6e 341a75d8 1961461f 97a80802
// gives: a7db3434 2bee35c3 9bcd2a7 abdf1929 623437b0 6031698 3b3a6597 713a2801

// gives: 72f35b5a a3258999 c65a326a 54d79535 c2245c24 10506df3 ebe2cec5 e824dd18
// gives: 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792 5c71967c a1ff904a 44017bbf
// gives: e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e 6834ebb1 5d184770 17ae21e0
// gives: 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003

// gives: feeeb8ff 6a94592f ab7c1915 54d5c4e7 5c24674a b7c59150 ebe2cec5 74126e8c
// gives: 96b56d12 8b67bf39 4f6ed812 39759a23 441862a4 5c71967c 78db6715 f38b68aa
// gives: e02923d4 e5149030 1a560711 81b226b2 a81868b2 97cf8384 5d184770 8bd710f0
// gives: a7db3434 5b4534af 2d64888c 44cf4d08 4bf9e023 89684180 11873fa3 28867629

// gives: feeeb8ff 6a94592f ab7c1915 54d5c4e7 5c24674a b7c59150 5eda8409 395b782
// gives: cb5ab689 ff78606c a7b76c09 4141b7cc a20c3152 3799b015 3c6db38a f9c5b455
// gives: 9bfd6cf3 728a4818 100f6ed0 c108f05a 8ca81868 cbe7c1c2 1961461f 4bd40401
// gives: ccba7db 2bee35c3 16b24446 abdf1929 623437b0 7512d083 8461cfe8 14433b14
