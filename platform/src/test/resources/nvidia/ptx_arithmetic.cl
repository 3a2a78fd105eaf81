#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("add.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(0, r);
  asm volatile("sub.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(1, r);
  asm volatile("min.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(2, r);
  asm volatile("max.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(3, r);
  asm volatile("and.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(4, r);
  asm volatile("or.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(5, r);
  asm volatile("xor.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(6, r);
  asm volatile("add.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(7, r);
  asm volatile("sad.u32 %0, %1, %2, 5;" : "=r"(r) : "r"(a), "r"(b));
  PUT(8, r);
  asm volatile("dp4a.u32.u32 %0, %1, %2, 5;" : "=r"(r) : "r"(a), "r"(b));
  PUT(9, r);
  asm volatile("dp4a.s32.s32 %0, %1, %2, 5;" : "=r"(r) : "r"(a), "r"(b));
  PUT(10, r);
  asm volatile("dp4a.u32.s32 %0, %1, %2, 5;" : "=r"(r) : "r"(a), "r"(b));
  PUT(11, r);
  asm volatile("cvt.s64.s32 %0, %1;" : "=l"(w) : "r"(a));
  PUT64(12, w);
  asm volatile("cvt.u32.u64 %0, %1;" : "=r"(r) : "l"(x));
  PUT(14, r);
}

// gives: 71e21459 a6bb772b df86f0ee 2d8c22d7 f6296f09 7c83a48e 4abd52ce ebba949a
// gives: 61b00f3 8ae01fa5 23e33f5a 7ab751ef bb18f8e4 940b4691 de6d43d4 3dc73014
// gives: 7c2690c7 e498bd11 2a6575e1 42bb170c 3ed48686 341cad73 76798d8f 638225e1
// gives: 4100836b 87336a72 2a2be994 f0ae6631 ae2e17d3 769e1ce4 714b6646 f6b78b17

// gives: 8bfb5da5 395ed93 7c59d7ba a838c483 52a52651 c4be133e 8d084abc e48f2596
// gives: 6f6593e1 8bef5ecd d4746748 f833e257 77009640 24d7e667 6591dcc0 4a3bc76a
// gives: 442bb6e1 ff842ce1 a469841 c0a93658 258455b6 9c4d29ef 43b70151 cbda1ddf
// gives: 276933b5 2f56feec fcc76108 98f033df e9c5a873 8c787bde 6887c676 ce3114ef

// gives: feeeb8ff d192c4cc adf06454 c2a9af2a d1c2245c 20a0dbe6 ebe2cec5 e824dd18
// gives: cb5ab689 8b67bf39 a7b76c09 39759a23 a20c3152 3799b015 a1ff904a f9c5b455
// gives: 9bfd6cf3 720e74f9 100f6ed0 81b226b2 8ca81868 cbe7c1c2 1961461f 17ae21e0
// gives: ccba7db 2bee35c3 1379a54e abdf1929 4bf9e023 18b4c61 8461cfe8 e2745003

// gives: feeeb8ff d528b25f adf06454 c2a9af2a d1c2245c 5be2c8a8 ebe2cec5 e824dd18
// gives: cb5ab689 ff78606c a7b76c09 4141b7cc a20c3152 5c71967c a1ff904a f9c5b455
// gives: e02923d4 728a4818 1a560711 c108f05a b22c6e1e cbe7c1c2 5d184770 4bd40401
// gives: 3434db90 5b4534af 16b24446 abdf1929 623437b0 7512d083 ece9965e e2745003

// gives: 72e2185a d100804c 21900410 42a02328 42000c a0c8a0 4ac28401 49500
// gives: a400208 8b602028 24234001 1419200 c0112 14119014 206d900a 40013015
// gives: 802920d0 720a4018 10060610 81002012 80280808 4824c180 19004610 3840000
// gives: 4008390 b443483 12300446 cf0908 42302020 1024001 84618648 401000

// gives: fefffbff d5baf6df bdf6ecde eaebffaf f5e76efd 7be2dbee fffacecd ebb5ff9a
// gives: fbdafeeb ff7fff7d ffbfff59 7975bfef bb0cf7d2 7ff9b67d bdffb3ca fdc5ffff
// gives: fbfd6ff7 728e7cf9 1a5f6fd1 c1baf6fa beac7e7e ebf7ebf3 5d79477f 5ffe25e1
// gives: 3cffffdb 7bef35ef 17fbe54e efdf5d29 6bfdf7b3 759bdce3 ece9dffe f6777b17

// gives: 8c1de3a5 4ba7693 9c66e8ce a84bdc87 f5a56ef1 7b42134e b5384acc ebb16a9a
// gives: f19afce3 741fdf55 db9cbf58 78342def bb00f6c0 6be82669 9d9223c0 bdc4cfea
// gives: 7bd44f27 843ce1 a5969c1 40bad6e8 3e847676 a3d32a73 4479016f 5c7a25e1
// gives: 38ff7c4b 70ab016c 5cbe108 ef105421 29cdd793 74999ce2 688859b6 f6376b17

// gives: 71e21459 a6bb772b df86f0ee 2d8c22d7 f6296f09 7c83a48e 4abd52ce ebba949a
// gives: 61b00f3 8ae01fa5 23e33f5a 7ab751ef bb18f8e4 7fffffff de6d43d4 3dc73014
// gives: 80000000 7fffffff 2a6575e1 80000000 80000000 341cad73 76798d8f 638225e1
// gives: 4100836b 7fffffff 2a2be994 f0ae6631 7fffffff 769e1ce4 80000000 f6b78b17

// gives: 8bfb5daa 395ed98 7c59d7bf 57c73b82 ad5ad9b4 3b41ecc7 8d084ac1 e48f259b
// gives: 909a6c24 7410a138 2b8b98bd 7cc1dae 88ff69c5 24d7e66c 6591dcc5 b5c4389b
// gives: 442bb6e6 7bd324 a469846 3f56c9ad 258455bb 63b2d616 43b70156 3425e226
// gives: 276933ba 2f56fef1 3389efd 670fcc26 163a5792 73878427 6887c67b ce3114f4

// gives: 1ee19 198b6 116fa 1508a b40b 1daad 187e8 c1dc
// gives: ded9 11a6e cb83 b62d 6542 c89e 11ee8 d8d5
// gives: 1882a 724d 1781 c90a 94bd 1b8b6 332c 983e
// gives: 135be df85 96f1 ea8f 977f 79a3 1a078 42b5

// gives: ffffe619 fffff5b6 ffffa7fa ffffbe8a ffffcd0b 27ad 12e8 ffffeedc
// gives: ffff96d9 306e ffffb883 422d ffffc942 119e ffffe8e8 ffffc3d5
// gives: 1d2a 4c4d 681 ffffff0a 2abd fffffdb6 332c 153e
// gives: 14be 2885 ffffd9f1 fffff88f 97f ffffbaa3 c78 2eb5

// gives: 10019 ffff8ab6 ffff6efa ffff918a 290b ffff79ad ffffd7e8 ffffa8dc
// gives: fffff0d9 8f6e 2483 fffff92d 4c42 ffffc19e 44e8 18d5
// gives: ffffab2a 644d 681 220a ffffb6bd ffff80b6 332c ffffea3e
// gives: ffff96be ffffeb85 1df1 ffffd78f 747f ffffcca3 ffffc078 42b5

// gives: feeeb8ff d528b25f adf06454 6ae273ad 24674aad 20a0dbe6 ebe2cec5 e824dd18
// gives: 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792 5c71967c a1ff904a 44017bbf
// gives: e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e 6834ebb1 5d184770 17ae21e0
// gives: 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003

// gives: ffffffff ffffffff ffffffff 0 0 0 ffffffff ffffffff
// gives: 0 ffffffff 0 0 0 0 ffffffff 0
// gives: ffffffff 0 0 ffffffff ffffffff 0 0 0
// gives: 0 0 0 0 0 0 ffffffff ffffffff

// gives: ceeb2c55 b4aadde6 7d7a420a 50195cff 4b5e86e1 a7fd1129 1b9b88a9 c0a8d653
// gives: 174c3dc4 9ff7204 f890048c 38e615e2 a85b07f7 882893e5 95617423 c1ff26b
// gives: 2805233e 14062edf 7b0d51d9 e6ca561b c47e7b15 2e8f2d40 54275ac5 8e86c653
// gives: 832d701f 19a88a39 1bb914dd db21bd84 eeb7e620 a2ae76d e1b16637 7b78ccb9
