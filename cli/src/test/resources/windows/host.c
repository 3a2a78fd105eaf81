// What WindowsIT runs under cldb.exe.
#include "cases.h"

#include <process.h>

// Takes a kernel's file and its build options.
CASE(renders) {
  static char text[4096];
  fread(text, 1, sizeof text - 1, fopen(arguments[2], "rb"));
  cl_program program = source(text);
  OK(clBuildProgram(program, 0, NULL, arguments[3], NULL, NULL));
  cl_mem buffer = counting(8);
  printf("before\n");
  launch(MADE(clCreateKernel(program, "render", &status)), buffer, 8);
  OK(clFinish(queue));
  printf("pixel %d\n", element(buffer, 5));
}

CASE(echoes) {
  int count;
  wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 2; i < count; i++) {
    char word[256];
    WideCharToMultiByte(CP_UTF8, 0, words[i], -1, word, sizeof word, NULL, NULL);
    printf("<%s>\n", word);
  }
  printf("%s\n", getenv("JAVA_TOOL_OPTIONS"));
  exit(getchar());
}

CASE(crashes) {
  start_spinning();
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  *(volatile int *)8 = 1;
}

// It would outlive cldb by itself.
CASE(waits) {
  start_spinning();
  puts("spinning");
  fflush(stdout);
  Sleep(INFINITE);
}

CASE(spins) {
  cl_mem buffer = counting(1);
  launch(kernel_of("kernel void k(volatile global int *a) { printf(\"spinning\\n\"); while (*a == 0); }", "k"), buffer, 1);
  printf("ended with %d\n", element(buffer, 0));
}

CASE(starts) {
  char program[MAX_PATH], line[2 * MAX_PATH];
  GetFullPathNameA(arguments[2], sizeof program, program, NULL);
  sprintf(line, "\"%s\"", program);
  exit(_spawnl(_P_WAIT, program, line, arguments[3], NULL));
}

static inline __attribute__((always_inline)) void ask_for_nothing(void) {
  clCreateBuffer(context, 0, 0, NULL, &status); // @asks
}

CASE(fails) {
  ask_for_nothing();
  puts("went on");
}

// The sizes of answers that differ in a 32-bit host, beside some that must not.
CASE(measures) {
  size_t size;
  const cl_device_info sizes[] = {CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_PLATFORM,
                                  CL_DEVICE_PARENT_DEVICE, CL_DEVICE_PRINTF_BUFFER_SIZE, CL_DEVICE_MAX_PARAMETER_SIZE};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    OK(clGetDeviceInfo(device, sizes[i], 0, NULL, &size));
    EQ(size, sizeof(size_t));
  }
  OK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, 0, NULL, &size));
  EQ(size, 3 * sizeof(size_t));
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) <= SIZE_MAX, 1);
  cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
  cl_context other = MADE(clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, NULL, NULL, &status));
  OK(clGetContextInfo(other, CL_CONTEXT_PROPERTIES, 0, NULL, &size));
  EQ(size, sizeof properties);
  REFUSED(clCreateBuffer(context, 1ULL << 40, 4, NULL, &status), CL_INVALID_VALUE);
  cl_mem buffer = counting(1);
  launch(kernel_of("kernel void k(global int *a) { *a = sizeof(size_t) + sizeof a; }", "k"), buffer, 1);
  printf("host %d, kernel %d\n", (int)(sizeof(size_t) + sizeof(void *)), element(buffer, 0));
}
