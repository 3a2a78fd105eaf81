// work-items: 64
#include "inputs.h"

TEST {
  volatile local uint shared[64];
  shared[ID] = noise(1);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (ID < 32)
    for (int gap = 32; gap > 0; gap /= 2)
      shared[ID] += shared[ID + gap];
  PUT(0, ID < 32 ? shared[ID] : 0);
}

// gives: d725684b d836af4c 30dfced 551d9899 ea3b24ec c5d3da3f a532fe59 b9502f94
// gives: d12b527c 966b0812 b0348d9 8ed77588 5561db65 3c5513d3 dfe37d57 3de3ed0d
// gives: f9e2714e 8007c1a1 faacf370 38bd2310 b5fb4601 4b1b3d9d 5f58c54b a9503bd8
// gives: 63661a6 9a9b477 91e77d45 a47d6f0d 489b237a 67f15390 c2c99bec 529fc5d8
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
