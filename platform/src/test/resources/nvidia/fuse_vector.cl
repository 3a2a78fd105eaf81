#include "inputs.h"

TEST {
  float2 a = (float2)(real(1), real(2)), b = (float2)(real(3), real(4));
  float2 sum = a * b - real(5);
  PUT(0, as_uint(sum.x));
  PUT(1, as_uint(sum.y));
}

// gives: 3f99263a 3f678873 3f55e6d5 3f1415a0 3f5a6b30 be4e9e6c 3f1a73fd 3ec411a3
// gives: be537bd1 3fd835e0 3ece52f6 be8eabca be1b82ff 3f88a945 3f9e9e1d 3ea1d4c6
// gives: 3fcd472a 3f06b8cb 3f38fd60 beec208e 3f8d16fc 3f2aef43 3f9df093 be317458
// gives: be55d734 3f23b2e3 3ed5cba9 3ee56ceb be39070f 3e707528 401cee0b 3fe7fc15

// gives: 3f16221e 3feb81e8 3f66e0c5 3f43e1dd 3f6a516a 3e2d97e3 3f80bfb0 bec2acf9
// gives: 3ef857b7 40006a66 3fec5bbd bc5762a0 3f952bec 3f67f376 be0ef5ba 3ffa0f3e
// gives: 3f0e6ab9 3f94b58a 3ef516bd 3f45667c 3f29bd84 3fa64097 3f8477d4 3f7f3724
// gives: 3f1abb52 3f0114a1 3dfc3aab 3ebebfd2 be0f14d7 3f4ef9af 3f6993ef be151124
