// work-items: 64
#include "inputs.h"

TEST {
  uint sum = noise(1) % 1000;
  for (uint gap = 16; gap > 0; gap /= 2) {
    uint other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=r"(other) : "r"(sum), "r"(gap));
    sum += other;
  }
  PUT(0, sum);
}

// gives: 3a86 3a86 3a86 3a86 3a86 3a86 3a86 3a86
// gives: 3a86 3a86 3a86 3a86 3a86 3a86 3a86 3a86
// gives: 3a86 3a86 3a86 3a86 3a86 3a86 3a86 3a86
// gives: 3a86 3a86 3a86 3a86 3a86 3a86 3a86 3a86
// gives: 4765 4765 4765 4765 4765 4765 4765 4765
// gives: 4765 4765 4765 4765 4765 4765 4765 4765
// gives: 4765 4765 4765 4765 4765 4765 4765 4765
// gives: 4765 4765 4765 4765 4765 4765 4765 4765
