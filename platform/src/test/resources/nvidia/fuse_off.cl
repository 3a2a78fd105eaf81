#include "inputs.h"
#pragma OPENCL FP_CONTRACT OFF

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b - c));
}

// gives: 3fcded66 3ff12711 3f329318 3f4f3100 3ebda3f8 3f04cd34 3fb740be 3f652134
// gives: 3f7412ce 3faa82c9 3fb74ddd 3e56faa0 3f029fe6 be800348 3ed53118 3f6285c8
// gives: 3f8d7f6f 3f4ea87a bf333ade 3fd0378a 3f9d2d10 3f31b0aa be1280b0 3e1631d8
// gives: 3e85d6ec be09a6e0 bedc8c40 3ec89628 3f0a4ddc bdc4d460 3f86e9ce 3e88cb50
