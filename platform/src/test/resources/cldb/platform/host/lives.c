// Hosts whose start, end and output HostSessionTest watches.
#include "cases.h"

CASE(prints) {
  printf("before\n");
  launch(kernel_of("kernel void k(global int *a) { printf(\"kernel %d\\n\", a[1]); }", "k"), counting(2), 1);
  OK(clFinish(queue));
  printf("after\n");
}

CASE(has_no_output) {
  EQ(write(STDOUT_FILENO, "", 0), -1);
  prints();
}

CASE(launches) {
  cl_mem buffer = counting(8);
  cl_kernel kernel = increment();
  for (int i = 0; i < 3; i++) launch(kernel, buffer, 4);
  printf("%d %d\n", element(buffer, 3), element(buffer, 4));
  OK(clReleaseKernel(kernel));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

CASE(faults_after_a_prefix) {
  cl_program program = source("#define N 9\n\nkernel void k(global int *a) {\n  a[N] = 1;\n}\n");
  OK(clBuildProgram(program, 0, NULL, "-s own.cl", NULL, NULL));
  size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_program cached = MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status));
  OK(clBuildProgram(cached, 0, NULL, NULL, NULL, NULL));
  launch(MADE(clCreateKernel(program, "k", &status)), counting(2), 1);
  launch(MADE(clCreateKernel(cached, "k", &status)), counting(2), 1);
  OK(clFinish(queue));
}

CASE(crashes_under_a_kernel) {
  start_spinning();
  raise(SIGSEGV);
}

CASE(outlives_cldb) {
  puts("ready");
  fflush(stdout);
  while (clFinish(queue) == CL_SUCCESS) usleep(1000);
  EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
  REFUSED(clCreateBuffer(context, 0, 4, NULL, &status), CL_OUT_OF_RESOURCES);
  puts("survived");
}

CASE(goes_on_after_internal_errors) {
  EQ(clBuildProgram(source("kernel void k() {}"), 0, NULL, "-D BREAK_CLDB", NULL, NULL), CL_OUT_OF_RESOURCES);
  cl_int enqueued = clEnqueueTask(queue, kernel_of("kernel void break_cldb() {}", "break_cldb"), NO_EVENTS);
  EQ(enqueued ? enqueued : clFinish(queue), CL_OUT_OF_RESOURCES);
  launches();
}
