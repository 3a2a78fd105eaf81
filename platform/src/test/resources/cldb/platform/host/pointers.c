// Pointers that one launch stores and a later one follows.
#include "cases.h"

#define KEEP "kernel void keep(global ulong *table, global int *a) { table[0] = (ulong)a; }\n"
#define USE "kernel void use(global ulong *table, global int *a, global int *b) { ((global int *)table[0])[1] = 42; }\n"

static void run(cl_kernel kernel, size_t size, int count, cl_mem *buffers) {
  for (int i = 0; i < count; i++) OK(clSetKernelArg(kernel, i, sizeof *buffers, buffers + i));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, NO_EVENTS));
  OK(clFinish(queue));
}

static cl_mem pointer_to(cl_mem buffer) {
  cl_mem table = counting(2);
  run(kernel_of(KEEP, "keep"), 1, 2, (cl_mem[]){table, buffer});
  return table;
}

static void use(cl_mem table, cl_mem a, cl_mem b) {
  run(kernel_of(USE, "use"), 1, 3, (cl_mem[]){table, a, b});
}

static cl_mem part_of(cl_mem buffer, size_t origin, size_t size) {
  return MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size}, &status));
}

static cl_program modern(const char *text) {
  cl_program program = source(text);
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
  return program;
}

CASE(a_pointer_reaches_its_buffer_in_any_place) {
  cl_mem a = counting(2), other = counting(2);
  use(pointer_to(a), other, a);
  EQ(element(a, 1), 42);
  EQ(element(other, 1), 1);
}

CASE(a_pointer_keeps_its_bounds) {
  cl_mem a = counting(1);
  use(pointer_to(a), counting(2), a);
  // fault: write to b[1] (bytes 4..7) is outside argument 'b', which has 4 bytes
}

CASE(a_buffer_that_is_not_passed_is_named) {
  cl_mem a = counting(2), other = counting(2);
  use(pointer_to(a), other, other);
  // fault: through a pointer into buffer#1, which is no argument of this launch
  EQ(element(other, 1), 1);
}

CASE(a_released_buffer_is_named) {
  cl_mem a = counting(2), table = pointer_to(a);
  OK(clReleaseMemObject(a));
  cl_mem other = counting(2);
  use(table, other, other);
  // fault: through a pointer into buffer#1, which has been released
  EQ(element(other, 1), 1);
}

CASE(a_buffer_and_its_sub_buffers_bring_each_other) {
  cl_mem whole = counting(128), part = part_of(whole, 256, 8), tiny = part_of(whole, 128, 4);
  use(pointer_to(part), whole, NULL);
  EQ(element(whole, 65), 42);
  use(pointer_to(whole), part_of(whole, 0, 8), NULL);
  EQ(element(whole, 1), 42);
  use(pointer_to(tiny), whole, NULL);
  // fault: is outside buffer#3, which has 4 bytes
  EQ(element(whole, 33), 33);
}

CASE(one_sub_buffer_passed_twice_is_one_pointer) {
  cl_mem part = part_of(counting(128), 128, 8);
  run(kernel_of("kernel void k(global int *a, global int *b) { *a = a == b; }", "k"), 1, 2, (cl_mem[]){part, part});
  EQ(element(part, 0), 1);
}

CASE(compiled_code_follows_each_launchs_own_buffers) {
  enum { SIZE = 1 << 18 };
  cl_kernel kernel = kernel_of(
      "kernel void k(global ulong *table, global int *a, global int *b) {\n"
      "  global int *kept = (global int *)table[0];\n"
      "  kept[get_global_id(0)] += kept == a ? 1 : kept == b ? 10 : 100;\n"
      "}\n", "k");
  cl_mem a = counting(SIZE), other = counting(SIZE), table = pointer_to(a);
  run(kernel, SIZE, 3, (cl_mem[]){table, a, other});
  run(kernel, SIZE, 3, (cl_mem[]){table, other, a});
  EQ(element(a, SIZE - 1), SIZE - 1 + 11);
  EQ(element(other, SIZE - 1), SIZE - 1);
}

CASE(a_program_variable_is_reached_only_by_its_own_program) {
  const char *text =
      "global int pair[2];\n"
      "kernel void keep(global ulong *table) { table[0] = (ulong)pair; }\n"
      "kernel void show(global int *out) { *out = pair[1]; }\n" USE;
  cl_program own = modern(text), twin = modern(text);
  cl_mem table = counting(2), out = counting(1);
  run(MADE(clCreateKernel(own, "keep", &status)), 1, 1, &table);
  for (int i = 0; i < 2; i++) {
    run(MADE(clCreateKernel(i ? twin : own, "use", &status)), 1, 3, (cl_mem[]){table, NULL, NULL});
    run(MADE(clCreateKernel(i ? twin : own, "show", &status)), 1, 1, &out);
    EQ(element(out, 0), i ? 0 : 42);
  }
  // fault: through a pointer into variable 'pair' of another program
}
