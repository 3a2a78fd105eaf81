// Lockstep orders stores, also in a buffer that the kernel never reads, so they do not race.
#include "check.h"

// checks: data-race
// lockstep: 8
// global: 8
// local: 8
kernel void test(global int *flags, global const int *zeros) {
  int id = get_local_id(0);
  flags[id] = 0;
  flags[7 - id + zeros[id]] = 1;
}
