#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace filters {
template <typename T> struct Blur {
  void apply(cl_platform_id platform) {
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, 1, this, nullptr); // @apply
  }
};
}

extern "C" void run(cl_platform_id platform) {
  filters::Blur<float>().apply(platform); // @run
}
