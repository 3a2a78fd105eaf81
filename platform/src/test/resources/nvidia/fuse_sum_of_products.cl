#include "inputs.h"

TEST {
  float sum = 0;
  for (uint i = 0; i < 20 + ID; i++)
    sum += real(i) * real(i + 50);
  PUT(0, as_uint(sum));
}

// gives: 422c324c 4244cbe4 423d1a38 4253071e 42640890 423e1d90 425cccc5 4289a86d
// gives: 427e2b76 4288a2b2 4283c489 42908a2e 42906a29 4290ad97 42ab5d0c 42a552e8
// gives: 429762c4 42abc8b5 42ac0d49 42a59e48 42b86f61 42c1d35e 42b83ad5 42cbfa58
// gives: 42c5b05c 42cdbfb0 42cd440a 42ce0268 42ce487f 42e96d98 42da4c94 42eb76ed
