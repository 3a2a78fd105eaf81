#include "check.h"

typedef union { float real; uint bits; } Word;

kernel void test(global int *cell) {
  float one = 1;
  CHECK_EQ(((Word)one).bits, 0x3f800000u);
  Word two = (Word)0x40000000u;
  CHECK_EQ(two.real, 2.0f);

  __builtin_nontemporal_store(12, cell);
  CHECK_EQ(__sync_fetch_and_add(cell, 3), 12);
  CHECK_EQ(__sync_fetch_and_sub(cell, 1), 15);
  CHECK_EQ(__sync_fetch_and_and(cell, 7), 14);
  CHECK_EQ(__sync_fetch_and_or(cell, 3), 6);
  CHECK_EQ(__sync_fetch_and_xor(cell, 5), 7);
  CHECK_EQ(__sync_val_compare_and_swap(cell, 2, 9), 2);
  CHECK_EQ(__sync_lock_test_and_set(cell, 4), 9);
  CHECK_EQ(__builtin_nontemporal_load(cell), 4);
}
