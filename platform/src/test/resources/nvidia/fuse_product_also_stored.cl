#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float product = a * b;
  PUT(0, as_uint(product - c));
  PUT(1, as_uint(product));
}

// gives: 3fcded66 3ff12711 3f329318 3f4f3100 3ebda3f8 3f04cd34 3fb740be 3f652134
// gives: 3f7412ce 3faa82c9 3fb74ddd 3e56faa0 3f029fe6 be800348 3ed53118 3f6285c8
// gives: 3f8d7f6f 3f4ea87a bf333ade 3fd0378a 3f9d2d10 3f31b0aa be1280b0 3e1631d8
// gives: 3e85d6ec be09a6e0 bedc8c40 3ec89628 3f0a4ddc bdc4d460 3f86e9ce 3e88cb50

// gives: 403916ae 40554ef9 40004e0f 401fb4a5 4004ff57 3fc41cdb 402888fd 3ff77d62
// gives: 400d3193 40457f80 401d4f33 3fc4ae76 3fe57a1e 3fd40f96 40012aa5 40200849
// gives: 40412f57 4005e832 3f960635 402921bb 40282e74 4021c73d 3fbfda25 3fb542e2
// gives: 3fa1ce41 3fcb6e7a 3f95f2f6 4007b835 3fe5a99e 3fbba971 403af396 40022906
