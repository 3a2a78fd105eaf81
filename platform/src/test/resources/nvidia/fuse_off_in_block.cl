#include "inputs.h"

TEST {
  #pragma OPENCL FP_CONTRACT OFF
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float product = c * d;
  PUT(0, as_uint(a * b - c));
  PUT(1, as_uint(product - a));
  PUT(2, as_uint(mad(a, d, -c)));
}

// gives: 3fcded66 3ff12711 3f329318 3f4f3100 3ebda3f8 3f04cd34 3fb740be 3f652134
// gives: 3f7412ce 3faa82c9 3fb74ddd 3e56faa0 3f029fe6 be800348 3ed53118 3f6285c8
// gives: 3f8d7f6f 3f4ea87a bf333ade 3fd0378a 3f9d2d10 3f31b0aa be1280b0 3e1631d8
// gives: 3e85d6ec be09a6e0 bedc8c40 3ec89628 3f0a4ddc bdc4d460 3f86e9ce 3e88cb50

// gives: be894088 3f839dc1 3f4c1c64 3f867359 3f3f3494 3abc2000 3ee98064 bf291238
// gives: 3ea84580 3f8e5081 3eb54188 3f46025c 3f8572e9 401ce248 bcf6fcc0 3fdf72a7
// gives: 3f92845b 3f44931c 4006b5fc 3dc00de0 3d5606e0 3fef70cd 3fd7849f 3fb4b4a0
// gives: 3f39bbc6 3ff13f9c 3f83991a 3f6c0b44 3e5b4a20 3fa59816 3f1aa712 3eb874f8

// gives: 3fb3b89d 400adaa5 3feffa94 3ec70ed7 bee368ca 3e786bef 40266210 3fa00297
// gives: 3e8d91fc 3f15ee5d 3fd170ad 3f047472 3f0cb6ac 3f508fbe 3d024347 3f3e4aa0
// gives: 3f862906 3f9a3712 3c8eee8e 3fadbaff 3f37d684 3f2e712d 3f6396c0 3f62c3b4
// gives: 3fa83023 3f53b97e be41952e bdf7d445 3e9df45c bda660ed 3f3dd11b 3f20d414
