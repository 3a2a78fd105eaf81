// work-items: 64
#include "inputs.h"

TEST {
  volatile local uint shared[64];
  shared[ID] = noise(1);
  for (uint bit = 16; bit; bit /= 2)
    shared[ID] = max(shared[ID], shared[ID ^ bit]);
  PUT(0, shared[ID]);
}

// gives: feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff
// gives: feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff
// gives: feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff
// gives: feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff feeeb8ff
// gives: f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6
// gives: f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6
// gives: f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6
// gives: f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6 f2c1d5d6
