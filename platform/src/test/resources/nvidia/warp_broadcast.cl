// work-items: 64
#include "inputs.h"

TEST {
  volatile local uint shared[64];
  if (ID % 32 == 21)
    shared[ID / 32] = noise(1);
  PUT(0, shared[ID / 32]);
}

// gives: 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1
// gives: 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1
// gives: 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1
// gives: 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1 6834ebb1
// gives: 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1
// gives: 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1
// gives: 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1
// gives: 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1 838d8ca1
