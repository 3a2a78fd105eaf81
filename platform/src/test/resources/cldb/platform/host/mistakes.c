#include "cases.h"

CASE(arguments_of_the_wrong_size) {
  cl_kernel kernel = kernel_of("typedef struct { char tag; int n; } Item;\n"
                               "kernel void k(ushort width, float3 at, Item item, global Item *items, local int *l) {}", "k");
  char bytes[32] = {0};
  EQ(clSetKernelArg(kernel, 0, 4, bytes), CL_INVALID_ARG_SIZE);
  // problem: clSetKernelArg returned CL_INVALID_ARG_SIZE: argument 0 of kernel 'k', 'ushort width', takes 2 bytes, but arg_size is 4 bytes
  EQ(clSetKernelArg(kernel, 1, 12, bytes), CL_INVALID_ARG_SIZE);
  // problem: ...takes 16 bytes, but arg_size is 12 bytes; a 3-vector takes the room of four elements...
  EQ(clSetKernelArg(kernel, 2, 5, bytes), CL_INVALID_ARG_SIZE);
  // problem: ...char tag at 0, int n at 4, with 3 bytes of padding
  cl_mem tiny = counting(1);
  OK(clSetKernelArg(kernel, 3, sizeof tiny, &tiny));
  // problem: clSetKernelArg: ...'__global Item *items', is a buffer of 4 bytes, less than one element of 8 bytes
  EQ(clSetKernelArg(kernel, 3, sizeof queue, &queue), CL_INVALID_MEM_OBJECT);
  // problem: ...is queue#1, which is not a memory object
  EQ(clSetKernelArg(kernel, 4, 4, bytes), CL_INVALID_ARG_VALUE);
  // problem: ...is local memory, so arg_value must be NULL...
  EQ(clSetKernelArg(kernel, 5, 4, bytes), CL_INVALID_ARG_INDEX);
  // problem: ...has 5 arguments...
}

CASE(every_unset_argument_is_named) {
  cl_kernel kernel = kernel_of("kernel void k(int a, int b, float c, char d) {}", "k");
  OK(clSetKernelArg(kernel, 1, 4, &(int){1}));
  EQ(clEnqueueTask(queue, kernel, NO_EVENTS), CL_INVALID_KERNEL_ARGS);
  // problem: ...'int a', was never set; also unset: 'float c', 'char d'
}

CASE(launches_that_cannot_run) {
  cl_kernel kernel = kernel_of("kernel void k(local int *scratch) {}", "k");
  EQ(clEnqueueTask(queue, kernel, NO_EVENTS), CL_INVALID_KERNEL_ARGS);
  // problem: ...'__local int *scratch', was never set
  OK(clSetKernelArg(kernel, 0, 65537, NULL));
  EQ(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(100), XYZ(16), NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
  // problem: ...the local size (16) of kernel 'k' does not divide the global size (100); round 100 up to 112...
  EQ(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(64, 64), XYZ(64, 64), NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
  // problem: ...makes groups of 4096 work-items, but they have from 1 to 1024
  EQ(clEnqueueTask(queue, kernel, NO_EVENTS), CL_OUT_OF_RESOURCES);
  // problem: ...needs 65537 bytes of local memory, but the device has 65536 bytes
}

CASE(builds_that_fail) {
  cl_program program = source("kernel void blur(global int *out) {\n  *out = MISSING;\n}");
  EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  // problem: ...program-1.cl:2:10: error: ...MISSING...
  REFUSED(clCreateKernel(program, "blur", &status), CL_INVALID_PROGRAM_EXECUTABLE);
  // problem: ...the build of program#1 failed
  EQ(clBuildProgram(program, 0, NULL, "-nonsense", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
  // problem: ...-nonsense...
  OK(clBuildProgram(program, 0, NULL, "-DMISSING", NULL, NULL));
  REFUSED(clCreateKernel(program, "blurr", &status), CL_INVALID_KERNEL_NAME);
  // problem: ...has no kernel 'blurr'...blur...
  REFUSED(clCreateKernel(program, "_source", &status), CL_INVALID_KERNEL_NAME);
  REFUSED(clCreateKernel(program, "_blur", &status), CL_INVALID_KERNEL_NAME);
  // problem: ...has no kernel '_blur'...blur...
}

CASE(stale_handles) {
  cl_kernel kernel = increment();
  cl_mem buffer = counting(4);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clReleaseMemObject(buffer));
  for (int i = 0; i < 2000; i++) OK(clReleaseEvent(MADE(clCreateUserEvent(context, &status))));
  EQ(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
  // problem: ...memobj is buffer#1, which has been released
  EQ(clEnqueueTask(queue, kernel, NO_EVENTS), CL_INVALID_MEM_OBJECT);
  // problem: ...is buffer#1, which has been released; clSetKernelArg does not retain it
  OK(clReleaseContext(context));
  EQ(clReleaseContext(context), CL_INVALID_CONTEXT);
  // problem: ...context#1 has been released more often than it was retained
}

CASE(habits_that_work_only_on_a_cpu) {
  cl_kernel kernel = kernel_of("kernel void k(global int *out, global const int *in) {}", "k");
  cl_mem out = counting(4), in = counting(4);
  MADE(clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_READ, 0, 16, NO_EVENTS, &status));
  OK(clSetKernelArg(kernel, 1, sizeof in, &in));
  launch(kernel, out, 1);
  launch(kernel, in, 1);
  // problem: ...'__global int *out', is buffer#2, which is still mapped, so the kernel and the map do not see each other's writes; unmap it first
  MADE(clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_WRITE, 0, 16, NO_EVENTS, &status));
  launch(kernel, out, 1);
  // problem: ...'__global const int *in', is buffer#2, which is still mapped...
  static int values[8];
  in = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, values, &status));
  OK(clSetKernelArg(kernel, 1, sizeof in, &in));
  launch(kernel, in, 1);
  launch(kernel, MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, values + 4, &status)), 1);
  launch(kernel, MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, values + 3, &status)), 1);
  // problem: ...is buffer#3, which was created with CL_MEM_USE_HOST_PTR over the same memory as buffer#5, so the kernel's writes may be lost...
  OK(clFinish(queue));
}

CASE(objects_of_another_context) {
  cl_mem buffer = counting(4);
  set_up();
  EQ(clEnqueueFillBuffer(queue, buffer, "", 1, 0, 4, NO_EVENTS), CL_INVALID_CONTEXT);
  // problem: ...buffer#1 belongs to context#1, but queue#2 to context#2
}

static char *page_before_a_hole(void) {
#ifdef _WIN32
  return VirtualAlloc(VirtualAlloc(NULL, 1 << 20, MEM_RESERVE, PAGE_NOACCESS), 4096, MEM_COMMIT, PAGE_READWRITE);
#else
  char *page = mmap(NULL, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  OK(mprotect(page, 4096, PROT_READ | PROT_WRITE));
  return page;
#endif
}

CASE(bad_pointers) {
  char *page = page_before_a_hole(), *hole = page + 4096;
  memset(page, 'x', 4096);
  cl_mem buffer = counting(1 << 18);
  EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, hole, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...ptr is bad: ...cannot be written...
  EQ(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, hole - 4, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...ptr is bad: ...does not have 8 bytes that can be read
  REFUSED(clCreateProgramWithSource(context, 1, (const char *[]){page}, NULL, &status), CL_INVALID_VALUE);
  // problem: ...is not a string that ends in a NUL
  EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1 << 20, page, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...ptr is bad: ...
  REFUSED(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 1 << 20, page, &status), CL_INVALID_HOST_PTR);
  // problem: ...host_ptr is bad: ...
  EQ(clEnqueueMarkerWithWaitList(queue, 1, (cl_event *)hole, NULL), CL_INVALID_VALUE);
  // problem: ...event_wait_list is bad: ...
  EQ(clGetDeviceInfo(device, CL_DEVICE_NAME, 64, hole, NULL), CL_INVALID_VALUE);
  // problem: ...param_value is bad: ...cannot be written...
  EQ(clSetKernelArg(increment(), 0, sizeof buffer, hole), CL_INVALID_VALUE);
  // problem: ...arg_value is bad: ...
  EQ(clSetKernelArg(increment(), 0, sizeof buffer, &hole), CL_INVALID_MEM_OBJECT);
  // problem: ..., which is not the handle of any memory object
  EQ(element(buffer, 77), 77); // the frames are still in step
}

static int notified;
static void CL_CALLBACK notify(const char *text, const void *data, size_t size, void *user) {
  (void)data, (void)size, (void)user;
  __atomic_store_n(&notified, strstr(text, "cannot be written") ? 1 : -1, __ATOMIC_RELEASE);
}

CASE(a_command_that_fails_after_its_call) {
  context = MADE(clCreateContext(NULL, 1, &device, notify, NULL, &status));
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  OK(clEnqueueReadBuffer(queue, counting(4), CL_FALSE, 0, 4, (void *)64, 1, &gate, NULL));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EQ(clFinish(queue), CL_INVALID_VALUE);
  // problem: clEnqueueReadBuffer ...the command failed after the call had returned: ...0x40...
  OK(clFinish(queue));
  while (!__atomic_load_n(&notified, __ATOMIC_ACQUIRE)) usleep(1000);
  EQ(notified, 1);
}

#if SIZE_MAX > UINT32_MAX
CASE(absurd_sizes) {
  cl_mem buffer = counting(4);
  char bytes[16];
  REFUSED(clCreateBuffer(context, 0, -1, NULL, &status), CL_INVALID_BUFFER_SIZE);
  // problem: ...size is 18446744073709551615 bytes...
  EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, -4, 8, bytes, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...buffer#1 has 16 bytes, too few for 8 bytes at offset 18446744073709551612
  EQ(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, XYZ(0, 0, 0), XYZ(0, 0, 0), XYZ(4, 1LL << 62, 1), 0, 0, 0, 0, bytes, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...fits in no memory
  EQ(clEnqueueMarkerWithWaitList(queue, -1, (cl_event *)bytes, NULL), CL_OUT_OF_HOST_MEMORY);
  // problem: ...has 4294967295 elements, more than cldb's limit of 1048576
  REFUSED(clCreateProgramWithSource(context, 1, (const char *[]){bytes}, (size_t[]){1LL << 40}, &status), CL_OUT_OF_HOST_MEMORY);
  // problem: ...more than cldb's limit of 268435456...
}
#endif

CASE(absent_features) {
  REFUSED(clCreatePipe(context, 0, 4, 4, NULL, &status), CL_INVALID_OPERATION);
  // problem: ...cldb has no pipes
  REFUSED(clCreateProgramWithIL(context, "x", 1, &status), CL_INVALID_OPERATION);
  // problem: ...SPIR-V
}
