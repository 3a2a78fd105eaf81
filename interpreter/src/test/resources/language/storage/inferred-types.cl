// typeof, __auto_type, and an enum that is named before it is defined.
#include "check.h"

typedef enum Side Side;
enum Side { LEFT = -1, RIGHT };

kernel void test(global int *numbers) {
  __typeof__(*numbers) *same = numbers;
  __typeof__(*numbers) copy = 3;
  same[1] = copy;
  const __auto_type next = numbers + 1;
  __auto_type halves = (float2)(0.5f) * *next;
  CHECK_EQ(halves, (float2)(1.5f));
  Side side = LEFT;
  CHECK(side < 0);
}
