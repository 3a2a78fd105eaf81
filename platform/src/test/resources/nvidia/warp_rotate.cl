#include "inputs.h"

TEST {
  volatile local uint shared[64];
  shared[ID] = noise(1);
  shared[ID] = shared[(ID + 1) % 32];
  PUT(0, shared[ID]);
}

// gives: d528b25f adf06454 6ae273ad 24674aad 20a0dbe6 ebe2cec5 e824dd18 3ac04a6a
// gives: 8b67bf39 7c2bd351 39759a23 190cc792 5c71967c a1ff904a 44017bbf e02923d4
// gives: 720e74f9 1a560711 81b226b2 b22c6e1e 6834ebb1 5d184770 17ae21e0 3434db90
// gives: 5b4534af 1379a54e 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003 feeeb8ff
