// With a real device that states less than it takes, as GPUs do. Kernels named on_engine run on the engine.
#include "cases.h"

static const char *const COUNT = "kernel void k(global int *a, local int *tile) { *tile = 1; atomic_add(a, *tile); }\n"
                                 "kernel void on_engine(global int *a, local int *tile) { atomic_inc(a); }\n";

static cl_int count(const char *name, cl_mem buffer, size_t global, size_t local, size_t local_bytes) {
  cl_kernel kernel = kernel_of(COUNT, name);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, local_bytes, NULL));
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, NO_EVENTS);
}

CASE(the_device_launches_more_than_it_states) {
  EQ(INFO(size_t, clGetKernelWorkGroupInfo, kernel_of(COUNT, "k"), device, CL_KERNEL_WORK_GROUP_SIZE), 256);
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE), 1024);
  cl_mem buffer = counting(1);
  OK(count("k", buffer, 1024, 1024, 4));
  OK(count("k", buffer, 8, 8, 4096));
  EQ(element(buffer, 0), 1032);
}

CASE(its_refusal_comes_at_once_and_is_explained) {
  cl_mem buffer = counting(1);
  OK(count("k", buffer, 1 << 20, 64, 4));
  // problem: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE: ... round 100 up to 128 ...
  EQ(count("k", buffer, 100, 64, 4), CL_INVALID_WORK_GROUP_SIZE);
}

CASE(the_engine_says_that_the_device_was_not_asked) {
  cl_mem buffer = counting(1);
  // problem: clEnqueueNDRangeKernel: ... from 1 to 256; it ran on the engine, and the device may refuse it
  OK(count("on_engine", buffer, 1024, 1024, 4));
  EQ(element(buffer, 0), 1024);
}

CASE(the_device_allocates_more_than_it_states) {
  cl_mem large = MADE(clCreateBuffer(context, 0, 48 << 20, NULL, &status));
  MADE(clCreateSubBuffer(large, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 4}, &status));
  MADE(clCreateImage2D(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, 512, 2, 0, NULL, &status));
  // problem: clCreateBuffer returned CL_INVALID_BUFFER_SIZE: ...
  REFUSED(clCreateBuffer(context, 0, (size_t)1 << 50, NULL, &status), CL_INVALID_BUFFER_SIZE);
  // problem: clCreateSubBuffer returned CL_MISALIGNED_SUB_BUFFER_OFFSET: ...
  REFUSED(clCreateSubBuffer(large, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4, 4}, &status), CL_MISALIGNED_SUB_BUFFER_OFFSET);
}
