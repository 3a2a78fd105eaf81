#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float product = a * b;
  PUT(0, as_uint(product - c));
  PUT(1, as_uint(product * d));
}

// gives: 3fcded66 3ff12711 3f329318 3f4f3100 3ebda3f8 3f04cd34 3fb740be 3f652134
// gives: 3f7412ce 3faa82c9 3fb74ddd 3e56faa0 3f029fe6 be800348 3ed53118 3f6285c8
// gives: 3f8d7f6f 3f4ea87a bf333ade 3fd0378a 3f9d2d10 3f31b0aa be1280b0 3e1631d8
// gives: 3e85d6ec be09a6e0 bedc8c40 3ec89628 3f0a4ddc bdc4d460 3f86e9ce 3e88cb50

// gives: 40793620 40d29631 40731938 4069c389 4013201b 3fda77be 40a6b7e3 401484bf
// gives: 402f9dbb 40959209 408cffd9 40141a29 403f7c93 4054002f 40013b8a 40952362
// gives: 40987f5f 4066a598 400085f4 4085359f 405207f8 4090969e 403209d8 4032ca95
// gives: 401bad7b 403f43b3 3fc4ece1 402bfca6 400a5c3d 400a20d9 407d4805 4025663d
