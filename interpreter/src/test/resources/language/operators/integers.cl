#include "check.h"

kernel void test() {
  int seven = 7, minus = -7, two = 2, zero = 0;
  CHECK_EQ(minus / two, -3);
  CHECK_EQ(minus % two, -1);
  CHECK_EQ(seven % -two, 1);
  CHECK_EQ(minus >> 1, -4);
  CHECK_EQ((uint)minus >> 28, 15);
  CHECK_EQ((uint)minus / two, 2147483644u);
  CHECK_EQ((uint)minus % 16u, 9u);
  CHECK_EQ((uint)minus / 16u, 268435455u);
  CHECK_EQ(~seven & 15 | 32 ^ two, 42);
  CHECK_EQ(!seven + !zero + !!minus, 2);
  CHECK((uint)minus > 7u);
  CHECK(minus < seven && minus <= minus && seven >= minus && seven != minus);
  CHECK((ulong)minus > 7ul);
  CHECK_EQ((ulong)minus / 2, 0x7ffffffffffffffcul);
  CHECK_EQ((ulong)minus % 10, 9);
  CHECK_EQ((long)(uint)minus, 4294967289l);
  CHECK_EQ((long)seven << 40 >> 39, 14);

  uchar byte = 250;
  CHECK_EQ(byte + byte, 500);
  byte += 10;
  CHECK_EQ(byte, 4);
  char small = 127;
  small++;
  CHECK_EQ(small, -128);
  CHECK_EQ(-small, 128);
  ushort word = 0;
  CHECK_EQ(word--, 0);
  CHECK_EQ(word, 65535);
  CHECK_EQ((short)word, -1);
  word /= -1;
  CHECK_EQ(word, 1);
}
