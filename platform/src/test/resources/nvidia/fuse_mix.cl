#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(mix(a, b, c - 1)));
}

// gives: 3feba509 3fe9c64d 3fc3de66 3fd38d86 3fcf8af3 3f90b5df 3fe7b853 3fefaccb
// gives: 3fafa624 3ff1726d 3fbea63f 3f9e00cd 3f9fe0df 3f9d849a 3fb26f54 3fd9f490
// gives: 3fd0f550 3fb918e0 3f88afd6 3fc15ab4 3fd195d7 3fdda971 3f98d059 3f92dd7d
// gives: 3f9a0ccc 3f9c8122 3f8ab521 3fc7f688 3fa8cf94 3fa13f92 3fc922fe 3fa23238
