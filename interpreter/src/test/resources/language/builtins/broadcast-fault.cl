// A broadcast must come from a work-item that exists.
#include "check.h"

// options: -cl-std=CL3.0
// global: 4
// local: 4
kernel void test(global int *out) {
  out[get_global_id(0)] = work_group_broadcast(1, 4); // fault: out-of-bounds broadcast
}
