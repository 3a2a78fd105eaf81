#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b - a * b));
  PUT(1, as_uint(c * d - c));
  PUT(2, as_uint(c * d));
}

// gives: b3ebb5a8 b28aa770 338f0758 b3bc6a42 334e9a68 337c1e50 b3cbd0e4 b36dbf98
// gives: 314b89c0 3394fba0 b298cad0 b2412a10 3317ad20 332abd20 b3e5fef0 b3b10a1c
// gives: 334df458 b2f2cec0 333b5094 b2473180 308b4a00 33ba6ac0 32fa5248 b16c7800
// gives: b09b9480 331c6690 b21ea1c0 b39aae70 33083540 334885c0 32fb9968 af35e000

// gives: 3ee39d0f 3fb4bb3a 3f95b3d1 3f482790 3e39c1f8 3dec933f 3f968043 3e54e453
// gives: 3e9c5f18 3f671052 3f502b84 3f2bd9b1 3f5b9e42 3ff3ecf4 3a568bcf 3fb2a5b5
// gives: 3f8db9ac 3f6da942 3faaf358 3f159c0a 3eb25a56 3fb8d51c 3fb3e687 3f9e0f08
// gives: 3f6d3f95 3fc23ee0 3f007fce 3eec899d 3e838e12 3f3cce0b 3f2995eb 3ef4e0b9

// gives: 3fdd273a 4037190d 401e8332 401df249 3ff1cdef 3f907f75 401828c0 3f9f8952
// gives: 3fc77185 402a0230 3feb664b 3fffbbfb 4008fca6 4073feae 3fcd23d5 4040b9b2
// gives: 40414c76 400da864 404d4b7e 3fccd9f1 3fdfc66e 4051c5a1 40430861 402045d8
// gives: 3ff6f850 404f711b 4006aaf6 400c36a4 3fc16634 40132ede 4021e42a 400fabb3
