// work-items: 1
#include "inputs.h"

TEST {
  #if defined(__NV_CL_C_VERSION) && defined(cl_nv_pragma_unroll) && !defined(__CUDA_ARCH__)
  PUT(0, __NV_CL_C_VERSION);
  #else
  PUT(0, 0);
  #endif
  PUT(1, __OPENCL_C_VERSION__);
  #if defined(cl_khr_fp16) || defined(cl_khr_subgroups)
  PUT(2, 1);
  #endif
}

// gives: 12c

// gives: 12c

// gives: 0
