#include "check.h"

kernel void test(global int *memory) {
  uchar2 bytes = (uchar2)(200, 100);
  CHECK_EQ((bytes + bytes) / (uchar)2, (uchar2)(72, 100));
  CHECK_EQ(-bytes, (uchar2)(56, 156));
  CHECK_EQ(~bytes, (uchar2)(55, 155));
  short2 words = (short2)(32767, -32768);
  words++;
  CHECK_EQ(words, (short2)(-32768, -32767));

  CHECK_EQ(sizeof(int3), 16);
  ((global int3 *)memory)[1] = (int3)(1, 2, 3);
  CHECK_EQ(vload3(0, memory + 4), (int3)(1, 2, 3));
}
