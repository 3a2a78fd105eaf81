#include "inputs.h"

TEST {
  float tiny = as_float(noise(1) >> 10);
  PUT(0, as_uint(tiny * 1.5f));
  PUT(1, as_uint(tiny + tiny));
}

// gives: 5f9985 4fef42 413a26 2814ea da6bb c3c51 58750c 570dd2
// gives: 16081b 3446e6 2e906e 158c19 964ca 22aa98 3cbfd6 19808d
// gives: 540f6c 2ac56c 9e042 30a2ce 42d0a8 2713d7 22e91a 8e14c
// gives: 1393d1 2239f4 74d9e 19cdbc 1c7db4 943c 58d798 54eb9e

// gives: 7f775c 6a9458 56f832 357138 1233a4 10506c 75f166 74126e
// gives: 1d6024 45b3de 3e15e8 1cbacc c8662 2e38ca 50ffc8 2200bc
// gives: 701490 39073a d2b02 40d912 591636 341a74 2e8c22 bd710
// gives: 1a1a6c 2da29a 9bcd2 2267a6 25fcf0 c5a6 7674ca 713a28
