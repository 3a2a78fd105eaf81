#include "check.h"

kernel void test() {
  int one = 1, count = 33;
  long wide = 65;
  CHECK_EQ(one << count, 2);
  CHECK_EQ(one << wide, 2);
  CHECK_EQ((long)one << count, 8589934592l);
  CHECK_EQ((long)one << wide, 2);
  uchar byte = 1;
  CHECK_EQ(byte << 9, 512);
  CHECK_EQ((uchar2)(byte) << (uchar2)(9, 7), (uchar2)(2, 128));
  CHECK_EQ((char2)(-128) >> (char)9, (char2)(-64));
  CHECK_EQ((ushort2)(0x8000) >> (ushort2)(17, 15), (ushort2)(0x4000, 1));
  CHECK_EQ((long2)(1) << count, (long2)(8589934592l));
}
