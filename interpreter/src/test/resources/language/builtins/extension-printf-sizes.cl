// The length modifiers of size_t and ptrdiff_t.
// expect: 18446744073709551615 100000000 -4294967296
kernel void test(void) {
  printf("%zu %zx %td\n", (size_t)-1, (size_t)1 << 32, -((ptrdiff_t)1 << 32));
}
