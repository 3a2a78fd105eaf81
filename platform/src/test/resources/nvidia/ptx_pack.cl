#include "inputs.h"

TEST {
  uint low, high;
  ulong w;
  ushort first, second;
  asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(noise64(1)));
  asm("mov.b64 %0, {%1, %2};" : "=l"(w) : "r"(high), "r"(low));
  asm("mov.b32 {%0, %1}, %2;" : "=h"(first), "=h"(second) : "r"(low));
  PUT64(0, w);
  PUT(2, first - second);
}

// gives: feeeb8ff d528b25f adf06454 6ae273ad 24674aad 20a0dbe6 ebe2cec5 e824dd18
// gives: 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792 5c71967c a1ff904a 44017bbf
// gives: e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e 6834ebb1 5d184770 17ae21e0
// gives: 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003

// gives: 26bc4dbc b0a82522 be4342b 26ef6e25 18fa3192 c940bb70 2ebf36ee 10fa56b1
// gives: b968af2c 25ad40c 98fe8e29 871f29d9 84f76544 9633854e 4afe753b ae9aa150
// gives: 238a904d 92b14e66 fd1bf6e4 6c48845d 7bfa6e67 26d99ca7 f499f503 6af1a1b8
// gives: ee4cdf85 82bf848f a9ca12bd a85607c7 ed78e01e d3f6647f c7550a54 bd8ca01c

// gives: 2700 ffff747a 2847 4736 1898 fffff230 82f 45b7
// gives: fffff5c4 d1b2 fffff52b ffffa2ba ffffe04d ffffef1b 2a3d fffff2b6
// gives: 6cc3 ffffbbb5 fffff9c9 1815 fffff26d 75ce 6a 36c7
// gives: fffff139 1d0 ffff68f3 ffff5f71 fffff2a6 ffff9089 ffff42ff ffffe290
