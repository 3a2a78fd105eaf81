#include "inputs.h"

TEST {
  volatile local uint shared[32];
  shared[ID] = ID;
  if (ID % 2)
    shared[ID] += 100;
  else
    shared[ID] += 200;
  PUT(0, shared[ID ^ 1]);
}

// gives: 65 c8 67 ca 69 cc 6b ce
// gives: 6d d0 6f d2 71 d4 73 d6
// gives: 75 d8 77 da 79 dc 7b de
// gives: 7d e0 7f e2 81 e4 83 e6
