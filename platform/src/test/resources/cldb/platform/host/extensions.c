// The calls and queries that extensions add.
#include "cases.h"

#include <CL/cl_ext.h>

enum { SINGLE_FP_ATOMICS = 0x4231, HALF_FP_ATOMICS = 0x4233 };

CASE(the_device_describes_its_extensions) {
  typedef struct { cl_uchar bytes[CL_UUID_SIZE_KHR]; } uuid;
  uuid own = INFO(uuid, clGetDeviceInfo, device, CL_DEVICE_UUID_KHR);
  uuid driver = INFO(uuid, clGetDeviceInfo, device, CL_DRIVER_UUID_KHR);
  EQ(memcmp(&own, &driver, sizeof own) == 0, 0);
  EQ(INFO(cl_bool, clGetDeviceInfo, device, CL_DEVICE_LUID_VALID_KHR), CL_FALSE);
  EQ(INFO(cl_bitfield, clGetDeviceInfo, device, CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR), 3);
  EQ(INFO(cl_bitfield, clGetDeviceInfo, device, SINGLE_FP_ATOMICS), 0x60006);
  EQ(INFO(cl_bitfield, clGetDeviceInfo, device, HALF_FP_ATOMICS), 0);
}

// Floats round, so groups that add to one cell must keep their order on any number of cores.
CASE(an_atomic_sum_of_floats_has_one_result) {
  enum { ITEMS = 1 << 20 };
  cl_mem sum = counting(1);
  launch(kernel_of("kernel void k(global atomic_float *sum) {\n"
                   "  atomic_fetch_add_explicit(sum, (float)(get_global_id(0) % 1001), memory_order_relaxed);\n"
                   "}\n", "k"), sum, ITEMS);
  volatile float wanted = 0;
  for (int i = 0; i < ITEMS; i++) wanted += (float)(i % 1001);
  union { int bits; float value; } got = {element(sum, 0)};
  EQ(got.value, wanted);
}
