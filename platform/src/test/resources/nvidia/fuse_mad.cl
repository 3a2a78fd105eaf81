#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(mad(a, b, -c)));
  PUT(1, as_uint(fma(a, d, -c)));
}

// gives: 3fcded65 3ff12711 3f329319 3f4f30ff 3ebda3fa 3f04cd35 3fb740bd 3f652133
// gives: 3f7412ce 3faa82ca 3fb74ddd 3e56fa9f 3f029fe7 be800347 3ed53114 3f6285c7
// gives: 3f8d7f6f 3f4ea87a bf333add 3fd0378a 3f9d2d10 3f31b0ab be1280ae 3e1631d8
// gives: 3e85d6ec be09a6de bedc8c40 3ec89626 3f0a4ddd bdc4d45a 3f86e9ce 3e88cb50

// gives: 3fb3b89d 400adaa5 3feffa94 3ec70ed7 bee368ca 3e786bef 40266210 3fa00297
// gives: 3e8d91fc 3f15ee5d 3fd170ad 3f047472 3f0cb6ac 3f508fbe 3d024347 3f3e4aa0
// gives: 3f862906 3f9a3712 3c8eee8e 3fadbaff 3f37d684 3f2e712d 3f6396c0 3f62c3b4
// gives: 3fa83023 3f53b97e be41952e bdf7d445 3e9df45c bda660ed 3f3dd11b 3f20d414
