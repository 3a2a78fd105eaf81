int factorial(int n) {
  return n < 2 ? 1 : n * factorial(n - 1); // error: recursi
}

kernel void test(global int *out) { out[0] = factorial(4); }
