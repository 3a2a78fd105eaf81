#include "check.h"

kernel void test(global int4 *memory) {
  int4 v = (int4)(1, 2, 3, 4);
  int sum = 0;
  for (int i = 0; i < 4; i++) {
    v[i] *= 10;
    sum += (v + 1)[i];
    memory[0][i] = i;
  }
  CHECK_EQ(sum, 104);
  CHECK_EQ(v[2], 30);
  CHECK_EQ(memory[0], (int4)(0, 1, 2, 3));
}
