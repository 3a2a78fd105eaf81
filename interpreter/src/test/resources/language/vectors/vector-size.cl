// vector_size counts bytes, and a cast to such a type keeps the bits.
#include "check.h"

typedef int Ints __attribute__((vector_size(16)));
typedef float __attribute__((vector_size(4 * sizeof(float)))) Floats;
typedef short Shorts __attribute__((__vector_size__(8)));

kernel void test(void) {
  Ints a = {1, 2, 3, 4};
  Ints b = a * a + 1;
  CHECK(sizeof b == 16 && b[0] == 2 && b[3] == 17);
  Floats ones = {1, 1, 1, 1};
  Ints bits = (Ints)ones;
  CHECK(bits[2] == 0x3f800000);
  long whole = 0x0004000300020001;
  Shorts parts = (Shorts)whole;
  CHECK(parts[0] == 1 && parts[3] == 4);
}
