#include "cases.h"

CASE(a_large_buffer_goes_there_and_back) {
  size_t count = 3000001;
  cl_mem buffer = counting(count);
  int *values = calloc(count, sizeof *values);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof *values, values, NO_EVENTS));
  for (size_t i = 0; i < count; i++) EQ(values[i], i);
}

CASE(a_sub_buffer_shares_its_parents_bytes) {
  cl_mem whole = counting(256);
  cl_buffer_region region = {128, 64};
  cl_mem part = MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
  launch(increment(), part, 16);
  EQ(element(whole, 31), 31);
  EQ(element(whole, 32), 33);
  EQ(element(whole, 48), 48);
  EQ(INFO(size_t, clGetMemObjectInfo, part, CL_MEM_OFFSET), 128);
  EQ(clEnqueueCopyBuffer(queue, whole, part, 120, 0, 16, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  // problem: clEnqueueCopyBuffer returned CL_MEM_COPY_OVERLAP: ...buffer#1...buffer#2
  OK(clReleaseMemObject(whole));
  EQ(element(part, 1), 34);
}

CASE(rectangles) {
  cl_mem grid = counting(64); // 4 slices of 4 rows of 4
  int box[2][2][3] = {0};
  OK(clEnqueueReadBufferRect(queue, grid, CL_TRUE, XYZ(4, 1, 2), XYZ(4, 0, 0), XYZ(8, 2, 2), 16, 64, 12, 24, box, NO_EVENTS));
  EQ(box[0][0][0], 0);
  EQ(box[0][0][1], 37);
  EQ(box[1][1][2], 58);
  OK(clEnqueueWriteBufferRect(queue, grid, CL_TRUE, XYZ(0, 0, 0), XYZ(4, 0, 1), XYZ(8, 2, 1), 16, 0, 12, 24, box, NO_EVENTS));
  EQ(element(grid, 5), 58);
  EQ(element(grid, 2), 2);
  // The columns interleave, but share no byte.
  OK(clEnqueueCopyBufferRect(queue, grid, grid, XYZ(0, 0, 0), XYZ(8, 0, 0), XYZ(8, 2, 1), 16, 0, 16, 0, NO_EVENTS));
  EQ(element(grid, 7), 58);
}

CASE(fills) {
  cl_mem buffer = counting(64);
  OK(clEnqueueFillBuffer(queue, buffer, (int[]){7, 8}, 8, 8, 40, NO_EVENTS));
  EQ(element(buffer, 1), 1);
  EQ(element(buffer, 10), 7);
  EQ(element(buffer, 11), 8);
  EQ(element(buffer, 12), 12);
}

CASE(maps) {
  cl_mem buffer = counting(64);
  int *part = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 40, 8, NO_EVENTS, &status));
  EQ(part[1], 11);
  part[0] = -5;
  EQ(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
  OK(clEnqueueUnmapMemObject(queue, buffer, part, NO_EVENTS));
  EQ(element(buffer, 10), -5);
  EQ(clEnqueueUnmapMemObject(queue, buffer, part, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...which no open map of buffer#1 has returned
}

CASE(maps_of_one_place_are_counted) {
  cl_mem buffer = counting(4);
  void *maps[3];
  for (int i = 0; i < 3; i++) maps[i] = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, i / 2 * 4, 4, NO_EVENTS, &status));
  for (int i = 0; i < 3; i++) {
    EQ(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 3 - i);
    OK(clEnqueueUnmapMemObject(queue, buffer, maps[i], NO_EVENTS));
  }
}

CASE(a_host_pointer_is_current_without_a_map) {
  int values[4] = {0};
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, &status));
  values[2] = 20;
  launch(increment(), buffer, 4);
  OK(clFinish(queue));
  EQ(values[2], 21);
  values[3] = 30;
  EQ(element(buffer, 3), 30);
  EQ(MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 4, 4, NO_EVENTS, &status)), &values[1]);
}

CASE(a_launch_gives_back_only_what_it_wrote) {
  enum { SIZE = (1 << 20) + 1000 };
  char *bytes = calloc(SIZE, 1);
  cl_mem even = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, SIZE, bytes, &status));
  cl_mem odd = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, SIZE, bytes, &status));
  cl_kernel kernel = kernel_of(
      "kernel void k(global char *even, global char *odd) {\n"
      "  size_t i = get_global_id(0);\n"
      "  if (i % 1000 < 300) (i % 2 ? odd : even)[i] = 1 + i % 2;\n"
      "}\n", "k");
  OK(clSetKernelArg(kernel, 1, sizeof odd, &odd));
  launch(kernel, even, SIZE);
  // problem: ...CL_MEM_USE_HOST_PTR...
  OK(clFinish(queue));
  for (int i = 0; i < SIZE; i++) EQ(bytes[i], i % 1000 < 300 ? 1 + i % 2 : 0);
}

CASE(a_constant_table_can_be_a_host_pointer) {
  static const int table[2] = {5, 6};
  cl_mem in = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof table, (void *)table, &status)), out = counting(2);
  cl_kernel kernel = kernel_of("kernel void k(global int *out, global const int *in) { out[0] = in[1]; }", "k");
  OK(clSetKernelArg(kernel, 1, sizeof in, &in));
  launch(kernel, out, 1);
  EQ(element(out, 0), 6);
}

static int destroyed;
static void CL_CALLBACK note(cl_mem memory, void *digit) { (void)memory, destroyed = destroyed * 10 + (intptr_t)digit; }

CASE(destructors_run_last_first) {
  cl_mem buffer = counting(4);
  OK(clSetMemObjectDestructorCallback(buffer, note, (void *)1));
  OK(clSetMemObjectDestructorCallback(buffer, note, (void *)2));
  OK(clRetainMemObject(buffer));
  OK(clReleaseMemObject(buffer));
  EQ(destroyed, 0);
  OK(clReleaseMemObject(buffer));
  EQ(destroyed, 21);
}

CASE(an_image_with_a_row_pitch) {
  cl_image_format format = {CL_R, CL_SIGNED_INT32};
  int pixels[2][4] = {{1, 2, 3, -1}, {4, 5, 6, -1}};
  cl_mem image = MADE(clCreateImage2D(context, CL_MEM_USE_HOST_PTR, &format, 3, 2, 16, pixels, &status)), out = counting(1);
  cl_sampler sampler = MADE(clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status));
  cl_kernel kernel = kernel_of(
      "kernel void k(global int *out, image2d_t in, sampler_t s) { *out = read_imagei(in, s, (int2)(9, 1)).x; }", "k");
  OK(clSetKernelArg(kernel, 1, sizeof image, &image));
  OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));
  launch(kernel, out, 1);
  EQ(element(out, 0), 6);
  OK(clEnqueueFillImage(queue, image, (int[4]){9}, XYZ(1, 0, 0), XYZ(2, 2, 1), NO_EVENTS));
  OK(clFinish(queue));
  EQ(pixels[1][0] * 100 + pixels[1][2] * 10 + pixels[0][3], 489);
  EQ(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ROW_PITCH), 16);
}

CASE(the_layers_of_an_array_of_rows) {
  cl_image_format format = {CL_R, CL_SIGNED_INT32};
  cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 4, .image_array_size = 3};
  cl_mem image = MADE(clCreateImage(context, 0, &format, &shape, NULL, &status)), buffer = counting(12);
  OK(clEnqueueCopyBufferToImage(queue, buffer, image, 0, XYZ(0, 0, 0), XYZ(4, 3, 1), NO_EVENTS));
  size_t row, slice;
  char *mapped = MADE(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, XYZ(1, 1, 0), XYZ(2, 2, 1), &row, &slice, NO_EVENTS, &status));
  EQ(*(int *)mapped, 5);
  EQ(*(int *)(mapped + slice), 9);
  EQ(clEnqueueReadImage(queue, image, CL_TRUE, XYZ(0, 2, 0), XYZ(4, 2, 1), 0, 0, mapped, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...region (4, 2, 1) at origin (0, 2, 0) is outside image#1, which has 4 x 3 pixels
}
