#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b + c * d + real(5) * real(6)));
}

// gives: 40ccdfb5 4100b4b7 40e08aae 41048239 40bddaab 409b5662 40e61bae 40b27a3b
// gives: 40b6d6df 40f7339e 40c96791 40b97f53 40ba04b3 4103b2f7 40ad77c6 410ec688
// gives: 410f2a3e 40c96d53 40d87ecc 40fb13b7 40d6aadf 40f96ef0 40c3d110 40c63bd0
// gives: 40a6cd15 40dbb0dd 40b4435c 40f8f4a3 40b20667 40be54d0 40f00cb0 40bb70fc
