#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float first = a * b;
  PUT(0, as_uint(first - c * d));
}

// gives: 3f950622 3ef1af5d bef1a914 3ce12df3 3e4185f8 3ece7598 3e8301eb 3f2fe81f
// gives: 3f25e342 3edbea80 3f1e7036 beec3612 beb1fcb8 c009f6e3 3ed4c5d2 bf02c5a2
// gives: bae8f406 bdf80640 c0024864 3f856985 3f612cf5 bf3ff98e bfc6369d bf8b48cd
// gives: bf2a541f bfd373bc bf6ec5ee bd8fcdd4 3e910da6 bf556897 3ec87b62 be582ad2
