#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float product = a * b;
  float sum = product - c;
  PUT(0, as_uint(sum));
}

// gives: 3fcded65 3ff12711 3f329319 3f4f30ff 3ebda3fa 3f04cd35 3fb740bd 3f652133
// gives: 3f7412ce 3faa82ca 3fb74ddd 3e56fa9f 3f029fe7 be800347 3ed53114 3f6285c7
// gives: 3f8d7f6f 3f4ea87a bf333add 3fd0378a 3f9d2d10 3f31b0ab be1280ae 3e1631d8
// gives: 3e85d6ec be09a6de bedc8c40 3ec89626 3f0a4ddd bdc4d45a 3f86e9ce 3e88cb50
