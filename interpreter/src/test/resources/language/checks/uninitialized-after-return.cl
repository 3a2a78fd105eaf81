// checks: uninitialized
#include "check.h"

typedef struct { int a, b; } Pair;
typedef struct { int *at; } View;

int *both(int n) {
  int copies[2] = {n, n}; // other: 'copies' was declared here
  return copies;
}
void point(int **to, int n) { *to = &n; }
View view(int n) {
  int cell = n;
  View result = {&cell};
  return result;
}
Pair made(int n) {
  Pair pairs[2] = {{n, 1}, {n, 2}};
  if (n == 1) return pairs[1];
  Pair other = {n, 3};
  if (n == 2) return other;
  return n == 3 ? other : (Pair){n, 4};
}
Pair same(Pair pair) { return pair; }

kernel void test(global int *out) {
  out[0] = *both(3); // fault: uninitialized from 'copies', whose function has returned, is stored
  int *p;
  point(&p, 1);
  out[1] = *p; // fault: uninitialized from 'n'
  out[2] = *view(1).at; // fault: uninitialized from 'cell'
  for (int n = 1; n <= 4; n++) CHECK_EQ(same(made(n)).b, max(2, min(n + 1, 3)) + (n == 4));
}
