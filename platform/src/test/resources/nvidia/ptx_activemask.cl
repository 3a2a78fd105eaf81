#include "inputs.h"

TEST {
  uint mask = 0;
  if (ID % 3 == 0)
    asm volatile("activemask.b32 %0;" : "=r"(mask));
  PUT(0, mask);
}

// gives: 49249249 0 0 49249249 0 0 49249249 0
// gives: 0 49249249 0 0 49249249 0 0 49249249
// gives: 0 0 49249249 0 0 49249249 0 0
// gives: 49249249 0 0 49249249 0 0 49249249 0
