#include "inputs.h"

TEST {
  float x = real(1);
  PUT(0, as_uint(((0.3f * x - 1.7f) * x + 0.11f) * x + 2.9f));
}

// gives: bfa230c5 bf42f1bb be94057a 3efd3072 3fa09e1c 3fa58156 bf84b411 bf7dce02
// gives: 3f82f17b 3df53824 3e97f1c2 3f84b108 3faf336e 3f282156 be1642e5 3f6c9d0c
// gives: bf650c5a 3ed368a6 3fad9108 3e6e6e5b beadf9ea 3f0659fd 3f264603 3fb0efb9
// gives: 3f8bc2a7 3f2b78e4 3fb63b41 3f6a665f 3f568bd0 3fcc3b26 bf864b63 bf6c2937
