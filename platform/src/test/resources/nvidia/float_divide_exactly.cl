// options: -cl-fp32-correctly-rounded-divide-sqrt
#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a / b));
  PUT(1, as_uint(sqrt(c)));
}

// gives: 3fb04d55 3f80fc5e 3fb41611 3f4e232a 3f20b78e 3f5464da 3fb373bb 3ff0b390
// gives: 3f2f697c 3f45e84c 3f65b0df 3f79c95c 3f2c1b4d 3f8f2276 3fa91624 3f23ff67
// gives: 3f952e06 3f7faa73 3f84d5a7 3f5be3c3 3f8c1b4b 3f488110 3f9ecdb5 3f57c4c7
// gives: 3f92c476 3f9433f9 3f7d0a88 3f42564c 3f6fef53 3f30b985 3fa27349 3fdf88c5

// gives: 3f90ff1a 3f9a137a 3f9258b1 3fa634b5 3fa744cf 3f80da66 3f8c50ee 3f827071
// gives: 3f8f43da 3fa982ea 3f81a58e 3f936e0c 3f90f57b 3fb0bfbd 3fa20067 3fa2b2d9
// gives: 3fb10a93 3f9119a9 3faf23b2 3f8104ec 3f977234 3fad5452 3fa403fe 3f90375c
// gives: 3f802c3b 3fa80d76 3fa2058a 3fa84d37 3f8f5623 3f9ffc49 3faee6e5 3faa20d3
