#include "check.h"

constant half2 ones = as_half2(0x3c003c00);
constant uint bits = as_uint((half2)(1, -2));

kernel void test() {
  CHECK(ones.y == 1);
  CHECK_EQ(bits, 0xc0003c00);
}
