// A later initializer of an aggregate replaces the earlier one whole; one of a member does not.
#include "check.h"

typedef struct { int a, b; } Pair;
constant Pair table[3] = {[0 ... 2] = {1, 2}, [1] = {3}};

kernel void test(global int *zero) {
  CHECK(table[0].b == 2 && table[1].a == 3 && table[1].b == 0 && table[2].b == 2);
  Pair given = {*zero + 4, 5};
  Pair pairs[2] = {given, given, [0].a = 6, [1] = {7}};
  CHECK(pairs[0].a == 6 && pairs[0].b == 5 && pairs[1].a == 7 && pairs[1].b == 0);
  char words[1][4] = {"abc", [0] = "d"};
  CHECK(words[0][0] == 'd' && words[0][2] == 0);
}
