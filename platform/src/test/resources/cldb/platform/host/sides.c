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

CASE(bytes_that_are_not_utf8_reach_the_device) {
  cl_program program = source("kernel void k(global int *a) { *a = (uchar)\"\351\"[0] * 1000 + (uchar)MICRO; } // \377");
  OK(clBuildProgram(program, 0, NULL, "-DMICRO='\265'", NULL, NULL));
  cl_mem buffer = counting(1);
  launch(MADE(clCreateKernel(program, "k", &status)), buffer, 1);
  EQ(element(buffer, 0), 0351 * 1000 + 0265);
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
}

CASE(a_host_that_asks_hears_why_there_is_no_svm) {
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES), 0);
  // problem: ...CL_DEVICE_SVM_CAPABILITIES is answered with 0: ...without --device...
  EQ(clSVMAlloc(context, 0, 16, 0), NULL);
  // problem: ...cannot share virtual memory between a host and a real device...
}

CASE(copies_and_fills_reach_both_sides) {
  cl_kernel here = kernel_of(BOTH, "on_engine"), there = kernel_of(BOTH, "on_device");
  cl_mem source = counting(256), target = counting(256);
  cl_mem part = MADE(clCreateSubBuffer(target, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 512}, &status));
  launch(there, source, 256);
  launch(here, target, 256);
  OK(clEnqueueCopyBuffer(queue, source, part, 4 * 10, 4, 8, NO_EVENTS));
  OK(clEnqueueFillBuffer(queue, part, (int[]){-1, -2}, 8, 4 * 4, 16, NO_EVENTS));
  OK(clEnqueueCopyBufferRect(queue, source, part, XYZ(4, 1, 0), XYZ(8, 2, 0), XYZ(4, 2, 1), 64, 0, 32, 0, NO_EVENTS));
  OK(clEnqueueCopyBufferRect(queue, target, part, XYZ(0, 0, 0), XYZ(0, 8, 0), XYZ(4, 2, 1), 16, 0, 32, 0, NO_EVENTS));
  launch(here, target, 256);
  int wanted[][2] = {{128, 2128}, {129, 1011}, {130, 1012}, {131, 2131}, {132, 999}, {135, 998},
                     {136, 2136}, {146, 1018}, {147, 2147}, {154, 1034}, {192, 2000}, {200, 2004}};
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) EQ(element(target, wanted[i][0]), wanted[i][1]);
}

static cl_mem image_of(cl_mem_object_type type, size_t width, size_t height, size_t layers) {
  cl_image_desc shape = {.image_type = type, .image_width = width, .image_height = height, .image_array_size = layers};
  return MADE(clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_SIGNED_INT32}, &shape, NULL, &status));
}

CASE(pixels_are_copied_between_images_and_buffers) {
  cl_mem buffer = counting(256);
  launch(kernel_of(BOTH, "on_device"), buffer, 256);
  cl_mem flat = image_of(CL_MEM_OBJECT_IMAGE2D, 4, 4, 0), other = image_of(CL_MEM_OBJECT_IMAGE2D, 4, 4, 0);
  OK(clEnqueueCopyBufferToImage(queue, buffer, flat, 16, XYZ(0, 0, 0), XYZ(4, 4, 1), NO_EVENTS));
  OK(clEnqueueCopyImage(queue, flat, other, XYZ(1, 2, 0), XYZ(2, 0, 0), XYZ(2, 2, 1), NO_EVENTS));
  OK(clEnqueueCopyImageToBuffer(queue, other, buffer, XYZ(3, 0, 0), XYZ(1, 2, 1), 32, NO_EVENTS));
  EQ(element(buffer, 7), 8);
  EQ(element(buffer, 8), 45);
  EQ(element(buffer, 12), 61);

  cl_mem rows = image_of(CL_MEM_OBJECT_IMAGE1D_ARRAY, 4, 0, 3);
  OK(clEnqueueCopyBufferToImage(queue, buffer, rows, 400, XYZ(1, 1, 0), XYZ(2, 2, 1), NO_EVENTS));
  int pixel[4];
  OK(clEnqueueReadImage(queue, rows, CL_TRUE, XYZ(2, 2, 0), XYZ(1, 1, 1), 0, 0, pixel, NO_EVENTS));
  EQ(pixel[0], 113);
}

CASE(objects_are_linked_on_the_device) {
  cl_program header = source("int twice(int);"), helper = source("int twice(int x) { return 2 * x; }");
  cl_program user = source("#include \"twice.h\"\nkernel void k(global int *out) { *out = twice(N); }");
  OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  OK(clCompileProgram(user, 0, NULL, "-D N=8", 1, &header, (const char *[]){"twice.h"}, NULL, NULL));
  cl_program linked = MADE(clLinkProgram(context, 0, NULL, NULL, 2, (cl_program[]){user, helper}, NULL, NULL, &status));
  cl_mem buffer = counting(1);
  launch(MADE(clCreateKernel(linked, "k", &status)), buffer, 1);
  EQ(element(buffer, 0), 16);
}

CASE(a_read_only_buffer_keeps_what_the_device_wrote) {
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 4, (int[]){6}, &status));
  launch(increment(), buffer, 1);
  EQ(element(buffer, 0), 7);
}

CASE(a_write_past_const_and_read_only_reaches_the_host) {
  int value = 6;
  cl_mem_flags kinds[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR};
  cl_kernel kernel = kernel_of("kernel void k(global const int *a) { ++*(global int *)a; }", "k");
  for (int i = 0; i < 2; i++) {
    cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_READ_ONLY | kinds[i], sizeof value, &value, &status));
    launch(kernel, buffer, 1);
    EQ(element(buffer, 0), 7);
  }
}

CASE(a_failed_build_has_the_devices_code_and_a_cause) {
  cl_program program = source("int absent(void);\nkernel void k(global int *out) { *out = absent(); }");
  EQ(clBuildProgram(program, 0, NULL, "-cl-nv-verbose", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
  // problem: ...-cl-nv-verbose...
  OK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  clLinkProgram(context, 0, NULL, NULL, 1, &program, NULL, NULL, &status);
  EQ(status, CL_LINK_PROGRAM_FAILURE);
  // problem: ...absent...
}

CASE(uneven_groups_are_refused_at_once_if_the_device_lacks_them) {
  EQ(INFO(cl_bool, clGetDeviceInfo, device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), CL_FALSE);
  cl_program program = source("kernel void k() {}");
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &status));
  EQ(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(5), XYZ(4), NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
  // problem: ...does not divide the global size...
}
