#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float first = a * b, second = c * d;
  PUT(0, as_uint(first - second));
}

// gives: 3f950621 3ef1af5f bef1a916 3ce12dd1 3e4185fb 3ece759a 3e8301e5 3f2fe81f
// gives: 3f25e342 3edbea82 3f1e7036 beec3614 beb1fcb7 c009f6e3 3ed4c5d0 bf02c5a5
// gives: bae8f664 bdf80644 c0024863 3f856985 3f612cf4 bf3ff98f bfc6369d bf8b48ce
// gives: bf2a541e bfd373bc bf6ec5ec bd8fcdea 3e910da9 bf556895 3ec87b61 be582ad0
