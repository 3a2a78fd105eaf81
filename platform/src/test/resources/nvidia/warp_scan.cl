// work-items: 64
#include "inputs.h"

TEST {
  volatile local uint shared[64];
  shared[ID] = noise(1) % 100;
  for (uint gap = 1; gap < 32; gap *= 2)
    if (ID % 32 >= gap)
      shared[ID] += shared[ID - gap];
  PUT(0, shared[ID]);
}

// gives: 5b 66 c2 ef f0 132 14f 157
// gives: 1b1 206 223 276 28c 2cc 32a 32d
// gives: 34d 396 3ab 3f9 40f 458 480 484
// gives: 490 4ab 4f9 535 560 5a9 5e3 62e
// gives: 6 2f 66 8f c1 ff 10f 154
// gives: 193 1f6 230 251 281 2c3 31f 357
// gives: 36c 3bc 3cb 3f4 446 48f 4be 4fc
// gives: 51c 574 580 5aa 5df 60e 639 68d
