#include "check.h"

void swap(int *a, int *b) {
  int kept = *a;
  *a = *b;
  *b = kept;
}

int doubled(int n) {
  int *p = &n;
  *p *= 2;
  return n;
}

kernel void test(global int *memory) {
  int values[5] = {10, 11, 12, 13, 14}, alone = 1;
  int *p = values + 4, *before = values - 1;
  CHECK_EQ(p - values, 4);
  CHECK_EQ(values - p, -4);
  CHECK(before < values && p > before && p != 0 && p);
  CHECK_EQ(*p--, 14);
  CHECK_EQ(p[-1] + 1 [values], 23);
  uint back = 2;
  p -= back;
  CHECK_EQ(*p, 11);
  swap(p, &alone);
  CHECK_EQ(alone * 100 + values[1], 1101);
  CHECK_EQ(doubled(alone), 22);
  int **indirect = &p;
  *indirect += 3;
  CHECK_EQ(**indirect, 14);
  int(*row)[5] = &values;
  CHECK_EQ((*row)[2], 12);

  global int *rebuilt = (global int *)(((ulong)(memory + 5) & ~15ul) + 8);
  *rebuilt = 3;
  CHECK_EQ(memory[6], 3);
  global int *nothing = 0;
  CHECK(!nothing && nothing == NULL);
}
