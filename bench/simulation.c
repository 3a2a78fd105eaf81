// A run of many launches, for timing the debugger's history.
//   simulation KERNELS.cl CELLS STEPS
// Prints how many seconds the steps took. Exits 1 on a wrong result.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static cl_command_queue queue;
static cl_program program;
static cl_mem cells;
static size_t count;

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec * 1e-9;
}

static void launch(const char *name, int times) {
  size_t group = 256;
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  clSetKernelArg(kernel, 0, sizeof cells, &cells);
  for (int i = 0; i < times; i++) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, &group, 0, NULL, NULL);
  if (clFinish(queue) != CL_SUCCESS) exit(1);
}

int main(int argc, char **argv) {
  static char text[1 << 16];
  FILE *file = argc == 4 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(text, 1, sizeof text - 1, file)) return 2;
  const char *source = text;
  count = atol(argv[2]);
  int steps = atoi(argv[3]), first = 0;

  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cells = clCreateBuffer(context, 0, count * sizeof(int), NULL, NULL);

  launch("sow", 1);
  double start = now();
  launch("grow", steps);
  printf("steps %.6f\n", now() - start);
  fflush(stdout);
  launch("reap", 1);
  clEnqueueReadBuffer(queue, cells, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL);
  return first != 2 * steps;
}
