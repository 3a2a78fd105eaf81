// A program's own function hides an extension's, also where that would fit the arguments better.
#include "check.h"

int bit_reverse(int x) { return x >> 1 | (x & 1) << 1; }

kernel void test(void) { CHECK_EQ(bit_reverse(get_global_id(0) + 1), 2); }
