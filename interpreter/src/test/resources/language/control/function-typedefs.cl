// A typedef of a function type declares functions.
#include "check.h"

typedef int Unary(int x);
typedef int Unary(int);
typedef Unary Same;
Unary twice, negated;
static Same next;

kernel void test(void) { CHECK(twice(negated(next(2))) == -6); }

int twice(int x) { return 2 * x; }
int negated(int x) { return -x; }
static int next(int x) { return x + 1; }
