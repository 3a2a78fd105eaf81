// work-items: 1
// options: -cl-std=CL1.2
#include "inputs.h"

TEST {
  PUT(0, __NV_CL_C_VERSION);
  PUT(1, __OPENCL_C_VERSION__);
}

// gives: 78

// gives: 78
