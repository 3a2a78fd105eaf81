// Small self-checking hosts. A file holds cases, and runs the one that its argument names.
// HostCasesTest runs each: it must exit with 0, and cause the problems that its comments
// "problem:" give, in that order, and no other. "..." in such a comment stands for any text.
// Comments "fault:" give a part of each fault that its kernels raise.
// Without an argument it lists its cases, which differ a little on Windows and in 32 bits.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <sys/wait.h>
#endif

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static __thread cl_int status;
static char **arguments;

static inline void expect_equal(long long got, long long wanted, const char *text, int line) {
  if (got == wanted) return;
  printf("line %d: %s is %lld, not %lld\n", line, text, got, wanted);
  exit(1);
}

#define EQ(got, wanted) expect_equal((long long)(got), (long long)(wanted), #got, __LINE__)
#define OK(call) EQ(call, CL_SUCCESS)
#define MADE(call) ({ __auto_type made = call; expect_equal(status, CL_SUCCESS, #call, __LINE__); made; })
#define REFUSED(call, error) ({ EQ(call, NULL); expect_equal(status, error, #call, __LINE__); })
#define INFO(type, query, ...) ({ type value; OK(query(__VA_ARGS__, sizeof value, &value, NULL)); value; })
#define TEXT(wanted, query, ...) \
  ({ char text[4096]; OK(query(__VA_ARGS__, sizeof text, text, NULL)); if (strcmp(text, wanted)) puts(text); EQ(strcmp(text, wanted), 0); })
#define XYZ(...) ((size_t[3]){__VA_ARGS__})
#define NO_EVENTS 0, NULL, NULL

static inline void set_up(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
}

static inline cl_program source(const char *text) {
  return MADE(clCreateProgramWithSource(context, 1, &text, NULL, &status));
}

static inline cl_kernel kernel_of(const char *text, const char *name) {
  cl_program program = source(text);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, name, &status));
  OK(clReleaseProgram(program));
  return kernel;
}

// Adds 1 to each element.
static inline cl_kernel increment(void) {
  return kernel_of("kernel void increment(global int *a) {\n  a[get_global_id(0)]++;\n}\n", "increment");
}

// A buffer of ints that count from 0.
static inline cl_mem counting(size_t count) {
  int *values = malloc(count * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = i;
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, &status));
  free(values);
  return buffer;
}

static inline int element(cl_mem buffer, size_t index) {
  int value;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, NO_EVENTS));
  return value;
}

static inline void launch(cl_kernel kernel, cl_mem buffer, size_t size) {
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, NO_EVENTS));
}

static inline int status_of(cl_event event) {
  return INFO(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

// Returns when a kernel that never ends is running.
static inline void start_spinning(void) {
  cl_kernel kernel = kernel_of("kernel void spin(volatile global int *a) { while (*a == 0); }", "spin");
  cl_mem buffer = counting(1);
  cl_event event;
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
  while (status_of(event) != CL_RUNNING) usleep(1000);
}

static struct {
  const char *name;
  void (*run)(void);
} cases[64];
static int case_count;

#define CASE(name) \
  static void name(void); \
  __attribute__((constructor)) static void add_##name(void) { \
    cases[case_count++] = (__typeof__(cases[0])){#name, name}; \
  } \
  static void name(void)

int main(int count, char **words) {
  arguments = words;
  for (int i = 0; i < case_count; i++) {
    if (count < 2) puts(cases[i].name);
    if (count < 2 || strcmp(cases[i].name, arguments[1]) != 0) continue;
    set_up();
    cases[i].run();
    return 0;
  }
  return 2;
}
