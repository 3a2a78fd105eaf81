#include "inputs.h"

TEST {
  volatile local uint shared[64];
  shared[ID] = 0;
  uint at = ID + 16;
  shared[at] = noise(1) % 100;
  shared[at] += shared[at - 1];
  shared[at] += shared[at - 2];
  shared[at] += shared[at - 4];
  shared[at] += shared[at - 8];
  shared[at] += shared[at - 16];
  PUT(0, shared[at]);
}

// gives: 5b 66 c2 ef f0 132 14f 157
// gives: 1b1 206 223 276 28c 2cc 32a 32d
// gives: 34d 396 3ab 3f9 40f 458 480 484
// gives: 490 4ab 4f9 535 560 5a9 5e3 62e
