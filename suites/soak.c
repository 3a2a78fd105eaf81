// Shows that cldb's memory stays flat: 100,000 launches with events and fresh buffers, and 1,000
// builds. After each tenth it prints the resident memory of its parent, cldb, and its own.
//   cc -O2 -o /tmp/soak suites/soak.c -lOpenCL && bin/cldb exec -- /tmp/soak
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUILDS = 1000, LAUNCHES_PER_BUILD = 100 };

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "soak: %s failed\n", what);
  exit(1);
}

static long resident_mb(pid_t process) {
  char name[32];
  long pages;
  snprintf(name, sizeof name, "/proc/%d/statm", process);
  FILE *file = fopen(name, "r");
  require(file && fscanf(file, "%*d %ld", &pages) == 1, name);
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE) >> 20;
}

static void launch(cl_context context, cl_command_queue queue, cl_kernel kernel, int expected) {
  cl_mem buffer = clCreateBuffer(context, 0, 1 << 16, NULL, NULL);
  cl_event event;
  size_t size = 16;
  int result = -1;
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  require(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, &event) == CL_SUCCESS, "a launch");
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof result, &result, 1, &event, NULL);
  require(result == expected, "a result");
  clReleaseEvent(event);
  clReleaseMemObject(buffer);
}

int main(void) {
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_DEFAULT, NULL, NULL, NULL);
  cl_device_id device;
  require(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL) == CL_SUCCESS, "the context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  const char *source = "kernel void k(global int *out) { out[get_global_id(0)] = N; }";
  for (int build = 1; build <= BUILDS; build++) {
    char options[32];
    snprintf(options, sizeof options, "-D N=%d", build);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    require(clBuildProgram(program, 0, NULL, options, NULL, NULL) == CL_SUCCESS, "a build");
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    for (int i = 0; i < LAUNCHES_PER_BUILD; i++) launch(context, queue, kernel, build);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    if (build % (BUILDS / 10) == 0)
      printf("%6d launches: cldb %ld MB, host %ld MB\n", build * LAUNCHES_PER_BUILD, resident_mb(getppid()), resident_mb(getpid()));
  }
}
