#include "check.h"

typedef union { float real; uint bits; uchar bytes[4]; struct { ushort low, high; }; } Word;
typedef struct __attribute__((packed)) { char tag; int value; float2 pair; } Packed;

kernel void test(global Packed *packed) {
  Word word = {1.0f};
  CHECK_EQ(word.bits, 0x3f800000u);
  CHECK_EQ(word.high, 0x3f80);
  word.bytes[3] |= 0x80;
  CHECK_EQ(word.real, -1.0f);
  CHECK_EQ(((Word){.bits = 0x01020304}).bytes[1], 3);

  CHECK_EQ(sizeof(Packed), 13);
  packed[1].value = 0x11223344;
  packed[1].pair.y = 2;
  Packed copy = packed[1];
  CHECK_EQ(((global uchar *)packed)[14], 0x44);
  CHECK_EQ(copy.pair, (float2)(0, 2));
}
