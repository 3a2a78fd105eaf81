#include "check.h"

int classify(long n) {
  int result = 0;
  switch (n) {
    case -1: return -1;
    case 1: result++;
    default: result += 10;
    case 2: result += 100; break;
    case 0x100000001: result = 7;
  }
  return result;
}

int copies(uint count) {
  int made = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0: do { made++;
    case 3: made++;
    case 2: made++;
    case 1: made++;
    } while (--rounds > 0);
  }
  return made;
}

kernel void test() {
  CHECK_EQ((int4)(classify(-1), classify(1), classify(2), classify(3)), (int4)(-1, 111, 100, 110));
  CHECK_EQ(classify(0x100000001), 7);
  CHECK_EQ(copies(7), 7);
  int seen = 0;
  for (uint i = 0; i < 4; i++) {
    switch (i - 1) {
      case 0xffffffffu: seen += 100; break;
      case 1: continue;
    }
    seen++;
  }
  CHECK_EQ(seen, 103);
}
