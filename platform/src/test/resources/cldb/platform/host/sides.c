// With a real device. Kernels named on_engine run on the engine, and all others on the device.
#include "cases.h"

static const char *const BOTH = "#ifdef __CLDB__\n#define STEP 1000\n#else\n#define STEP 1\n#endif\n"
                                "kernel void on_engine(global int *a) { a[get_global_id(0)] += STEP; }\n"
                                "kernel void on_device(global int *a) { a[get_global_id(0)] += STEP; }\n";

CASE(a_buffer_follows_the_launches) {
  cl_kernel here = kernel_of(BOTH, "on_engine"), there = kernel_of(BOTH, "on_device");
  cl_mem buffer = counting(8);
  launch(there, buffer, 8);
  EQ(element(buffer, 7), 8);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, (int[]){50}, NO_EVENTS));
  launch(here, buffer, 4);
  launch(there, buffer, 8);
  EQ(element(buffer, 0), 1051);
  EQ(element(buffer, 3), 1005);
  EQ(element(buffer, 4), 6);
}

CASE(an_image_follows_the_launches) {
  cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  cl_mem image = MADE(clCreateImage2D(context, 0, &format, 2, 2, 0, NULL, &status));
  launch(kernel_of("kernel void k(write_only image2d_t i) { write_imagei(i, (int2)(0, 1), (int4)(7)); }", "k"), image, 1);
  launch(kernel_of("kernel void on_engine(write_only image2d_t i) { write_imagei(i, (int2)(1, 1), (int4)(8)); }", "on_engine"), image, 1);
  int row[2][4];
  OK(clEnqueueReadImage(queue, image, CL_TRUE, XYZ(0, 1, 0), XYZ(2, 1, 1), 0, 0, row, NO_EVENTS));
  EQ(row[0][0] * 10 + row[1][0], 78);
}

CASE(a_program_that_only_the_device_compiles) {
  cl_mem buffer = counting(1);
  launch(kernel_of("#ifdef __CLDB__\n#error\n#endif\nkernel void k(global int *a) { *a = 4; }", "k"), buffer, 1);
  EQ(element(buffer, 0), 4);
}

CASE(mistakes_are_explained_as_on_the_engine) {
  EQ(clSetKernelArg(kernel_of("kernel void k(ushort width) {}", "k"), 0, 4, "abc"), CL_INVALID_ARG_SIZE);
  // problem: ...'ushort width', takes 2 bytes, but arg_size is 4 bytes
  EQ(clBuildProgram(source("kernel void k() { missing; }"), 0, NULL, "-g -s k.cl", NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  // problem: ...missing...
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES), 0);
}
