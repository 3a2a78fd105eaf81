// options: -cl-std=CL2.0
#include "check.h"

global int counter = 40;
global int *global to_counter = &counter;
int untouched[3];

int ticket(void) {
  static global int issued = 7;
  return issued++;
}

kernel void test() {
  *to_counter += 2;
  CHECK_EQ(counter, 42);
  CHECK_EQ(untouched[2], 0);
  ticket();
  CHECK_EQ(ticket(), 8);
}
