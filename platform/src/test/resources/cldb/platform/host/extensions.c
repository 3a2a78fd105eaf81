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
  cl_name_version all[100] = {0}, *dot = all;
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof all, all, NULL));
  while (dot->version && strcmp(dot->name, "cl_khr_integer_dot_product")) dot++;
  EQ(dot->version, CL_MAKE_VERSION(2, 0, 0));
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

CASE(the_suggested_local_size_is_the_one_that_a_launch_gets) {
  clGetKernelSuggestedLocalWorkSizeKHR_fn suggest =
      (clGetKernelSuggestedLocalWorkSizeKHR_fn)clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR");
  cl_kernel kernel = kernel_of("kernel void k(global int *a) { if (get_global_linear_id() == 0) vstore2((int2)(get_local_size(0), get_local_size(1)), 0, a); }", "k");
  cl_mem out = counting(2);
  size_t local[2];
  EQ(suggest(queue, kernel, 2, NULL, XYZ(24, 35), local), CL_INVALID_KERNEL_ARGS);
  // problem: ...was never set
  OK(clSetKernelArg(kernel, 0, sizeof out, &out));
  OK(suggest(queue, kernel, 2, NULL, XYZ(24, 35), local));
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(24, 35), NULL, NO_EVENTS));
  EQ(element(out, 0), local[0]);
  EQ(element(out, 1), local[1]);
  EQ(suggest(queue, kernel, 2, NULL, XYZ(24, 0), local), CL_INVALID_GLOBAL_WORK_SIZE);
  // problem: ...global_work_size is NULL or holds a 0
  EQ(suggest(queue, kernel, 2, NULL, XYZ(24, 35), NULL), CL_INVALID_VALUE);
  // problem: ...suggested_local_work_size is NULL
  kernel = kernel_of("kernel __attribute__((reqd_work_group_size(3, 5, 1))) void k(void) {}", "k");
  OK(suggest(queue, kernel, 2, NULL, XYZ(24, 35), local));
  EQ(local[0] * 10 + local[1], 35);
}

// 3 x 4 ints, in rows of so many bytes.
static cl_mem plane_over(cl_mem buffer, size_t pitch) {
  cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 4, .image_row_pitch = pitch, .buffer = buffer};
  return clCreateImage(context, 0, &(cl_image_format){CL_R, CL_SIGNED_INT32}, &shape, NULL, &status);
}

static cl_kernel copy_pixel(void) {
  return kernel_of("kernel void k(read_write image2d_t i) { write_imagei(i, (int2)(0, 3), read_imagei(i, (int2)(2, 1))); }", "k");
}

CASE(an_image_lies_over_a_buffer_with_gaps) {
  EQ(INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_IMAGE_PITCH_ALIGNMENT), 1);
  cl_mem buffer = counting(20), image = MADE(plane_over(buffer, 20));
  EQ(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ROW_PITCH), 20);
  EQ(INFO(cl_mem, clGetMemObjectInfo, image, CL_MEM_ASSOCIATED_MEMOBJECT), buffer);
  launch(copy_pixel(), image, 1);
  EQ(element(buffer, 15), 7);
  OK(clEnqueueFillImage(queue, image, (int[4]){-1}, XYZ(1, 0, 0), XYZ(2, 2, 1), NO_EVENTS));
  EQ(element(buffer, 3), 3);
  EQ(element(buffer, 6), -1);
  int pixels[4][3];
  OK(clEnqueueReadImage(queue, image, CL_TRUE, XYZ(0, 0, 0), XYZ(3, 4, 1), 0, 0, pixels, NO_EVENTS));
  EQ(pixels[2][1], 11);
  size_t row;
  char *mapped = MADE(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_WRITE, XYZ(1, 2, 0), XYZ(2, 2, 1), &row, NULL, NO_EVENTS, &status));
  *(int *)(mapped + row) += 100;
  OK(clEnqueueUnmapMemObject(queue, image, mapped, NO_EVENTS));
  EQ(element(buffer, 16), 116);
  EQ(element(buffer, 14), 14);
}

CASE(an_image_lies_over_the_hosts_memory) {
  int values[20] = {[7] = 70};
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, &status));
  launch(copy_pixel(), MADE(plane_over(buffer, 20)), 1);
  OK(clFinish(queue));
  EQ(values[15], 70);
}

CASE(images_that_do_not_fit_their_buffer_or_format) {
  cl_mem buffer = counting(19), image = MADE(plane_over(buffer, 0));
  REFUSED(plane_over(buffer, 14), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  // problem: ...the row pitch 14 is not 3 or more whole pixels of 4 bytes
  REFUSED(plane_over(buffer, 20), CL_INVALID_IMAGE_DESCRIPTOR);
  // problem: ...is not a buffer of at least 80 bytes
  REFUSED(plane_over(image, 0), CL_INVALID_OPERATION);
  // problem: ...makes no image from another image
  cl_image_format depth = {CL_DEPTH, CL_FLOAT};
  MADE(clCreateImage2D(context, 0, &depth, 2, 2, 0, NULL, &status));
  REFUSED(clCreateImage3D(context, 0, &depth, 2, 2, 2, 0, 0, NULL, &status), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  // problem: ...no images of the format CL_DEPTH, CL_FLOAT for an image3d_t
}
