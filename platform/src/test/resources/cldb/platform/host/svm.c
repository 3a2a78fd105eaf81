// Shared virtual memory: what works, the faults of its pointers, and mistakes in its calls.
#include "cases.h"

CASE(svm_is_offered_to_64_bit_hosts) {
  cl_ulong buffers = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES), sizeof(void *) == 8 ? buffers : 0);
}

#if UINTPTR_MAX > UINT32_MAX
typedef struct node { struct node *next; cl_long value; } node;

static const char *const KERNELS =
    "typedef struct node { global struct node *next; long value; } node;\n"
    "kernel void total(global node *list, global long *sum) { long s = 0; for (; list; list = list->next) s += list->value; *sum = s; }\n"
    "kernel void link(global node *a, global node *b) { a->next = b + 1; a->value = (long)b; }\n"
    "kernel void count(global int *a) { a[get_global_id(0)] = get_global_id(0); }\n"
    "kernel void count_back(global int *end) { end[-1 - (int)get_global_id(0)] = get_global_id(0); }\n"
    "kernel void twice(global int *in, global int *out) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }\n"
    "kernel void even(global int *a) { a[2 * get_global_id(0)] += 1; }\n"
    "kernel void bump(global node *list) { list->next->value++; }\n"
    "kernel void chain(global node *list) { size_t i = get_global_id(0); list[i].next->value += i; }\n"
    "kernel void at(global char *a, global long *offset) { a[*offset] = 1; }\n";

static cl_kernel named(const char *name) { return kernel_of(KERNELS, name); }

static void *coarse(size_t size) { return clSVMAlloc(context, 0, size, 0); }

static void *fine(size_t size) { return clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, size, 0); }

static void put(void *svm, const void *bytes, size_t size) {
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, svm, size, NO_EVENTS));
  memcpy(svm, bytes, size);
  OK(clEnqueueSVMUnmap(queue, svm, NO_EVENTS));
}

#define GET(svm) ({ __typeof__(*(svm)) got; OK(clEnqueueSVMMemcpy(queue, CL_TRUE, &got, svm, sizeof got, NO_EVENTS)); got; })

static node *cons(cl_long value, node *next) {
  node *head = coarse(sizeof *head);
  put(head, &(node){next, value}, sizeof *head);
  return head;
}

static void start(cl_command_queue on, cl_kernel kernel, size_t size, void *a, void *b) {
  if (a) OK(clSetKernelArgSVMPointer(kernel, 0, a));
  if (b) OK(clSetKernelArgSVMPointer(kernel, 1, b));
  OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &size, NULL, NO_EVENTS));
}

static void run(cl_kernel kernel, size_t size, void *a, void *b) {
  start(queue, kernel, size, a, b);
  OK(clFinish(queue));
}

static cl_kernel reaching(const char *name, size_t count, void *pointers) {
  cl_kernel kernel = named(name);
  OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, count * sizeof(void *), pointers));
  return kernel;
}

static cl_long total(cl_kernel kernel, node *list) {
  cl_long *sum = coarse(sizeof *sum);
  run(kernel, 1, list, sum);
  return GET(sum);
}

static cl_command_type type_of(cl_event event) { return INFO(cl_command_type, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE); }

CASE(a_kernel_follows_the_hosts_pointers) {
  node *third = cons(4, NULL), *second = cons(2, third), *first = cons(1, second);
  cl_kernel kernel = reaching("total", 2, (void *[]){second, &third->value});
  EQ(total(kernel, first), 7);
  EQ(total(MADE(clCloneKernel(kernel, &status)), second), 6);
  OK(clSetKernelArgSVMPointer(kernel, 0, NULL));
  EQ(total(kernel, NULL), 0);
}

CASE(the_host_follows_a_kernels_pointers) {
  node *a = coarse(sizeof *a), *b = coarse(2 * sizeof *b);
  run(named("link"), 1, a, b);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, a, sizeof *a, NO_EVENTS));
  EQ(a->next, b + 1);
  EQ(a->value, b);
}

CASE(a_host_that_has_the_addresses_gets_svm_from_its_heap) {
  enum { COUNT = 100 };
  void *second = (void *)0x240041230000;
#ifdef _WIN32
  EQ(VirtualAlloc(second, 1ull << 37, MEM_RESERVE, PAGE_NOACCESS), second);
#else
  EQ(mmap(second, 1ull << 37, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0), second);
#endif
  static node *all[COUNT];
  for (int i = 0; i < COUNT; i++) *(all[i] = fine(sizeof(node))) = (node){i ? all[i - 1] : NULL, i};
  cl_kernel kernel = reaching("total", COUNT, all);
  EQ(total(kernel, all[COUNT - 1]), COUNT * (COUNT - 1) / 2);
  all[COUNT - 1]->next = all[COUNT - 2] + 1;
  total(kernel, all[COUNT - 1]);
  // fault: is outside svm#99, which has 16 bytes
  // fault: is outside svm#99, which has 16 bytes
}

CASE(long_launches_reach_both_ways_from_a_pointer) {
  enum { COUNT = 1 << 20 };
  int *a = coarse(COUNT * sizeof *a), *b = coarse(COUNT * sizeof *b);
  cl_kernel twice = named("twice");
  run(named("count_back"), COUNT, a + COUNT, NULL);
  run(twice, COUNT, a, b);
  run(twice, COUNT / 2, a + 3, b + 1);
  EQ(GET(b), 2 * (COUNT - 1));
  EQ(GET(b + 1), 2 * (COUNT - 4));
  EQ(GET(b + COUNT - 2), 2);
}

CASE(copies_fills_and_migrations) {
  int *a = coarse(64), *b = coarse(64), from[4] = {1, 2, 3, 4}, to[4], seven = 7;
  cl_event fill, copy, move, map, unmap;
  OK(clEnqueueSVMMemFill(queue, a, &seven, 4, 64, 0, NULL, &fill));
  OK(clEnqueueSVMMemcpy(queue, CL_FALSE, a + 2, from, 8, 0, NULL, &copy));
  OK(clEnqueueSVMMigrateMem(queue, 3, (const void *[]){a, b + 4, NULL}, (size_t[]){0, 48, 0}, 0, 0, NULL, &move));
  OK(clEnqueueSVMMemcpy(queue, CL_FALSE, b + 8, a + 1, 16, NO_EVENTS));
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, b + 8, 16, 0, NULL, &map));
  EQ(memcmp(b + 8, (int[]){7, 1, 2, 7}, 16), 0);
  OK(clEnqueueSVMUnmap(queue, b + 8, 0, NULL, &unmap));
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, 16, NO_EVENTS));
  EQ(to[3], 4);
  EQ(type_of(fill), CL_COMMAND_SVM_MEMFILL);
  EQ(type_of(copy), CL_COMMAND_SVM_MEMCPY);
  EQ(type_of(move), CL_COMMAND_SVM_MIGRATE_MEM);
  EQ(type_of(map), CL_COMMAND_SVM_MAP);
  EQ(type_of(unmap), CL_COMMAND_SVM_UNMAP);
  EQ((uintptr_t)clSVMAlloc(context, 0, 1, 128) % 128, 0);
}

CASE(svm_serves_as_the_hosts_side_of_a_transfer) {
  int *a = coarse(16), *b = coarse(16);
  cl_mem buffer = counting(4);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, a, NO_EVENTS));
  run(named("twice"), 4, a, b);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 12, b + 1, NO_EVENTS));
  EQ(element(buffer, 2), 6);
  EQ(element(MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, b, &status)), 2), 4);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, a, 16, NO_EVENTS));
  a[0] = 9;
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, b, a, 4, NO_EVENTS));
  EQ(GET(b), 9);
}

CASE(a_buffer_over_svm_is_that_memory) {
  node *nodes = coarse(1024);
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1024, nodes, &status));
  cl_mem part = MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 512}, &status));
  EQ(INFO(cl_bool, clGetMemObjectInfo, buffer, CL_MEM_USES_SVM_POINTER), CL_TRUE);
  EQ(INFO(cl_bool, clGetMemObjectInfo, part, CL_MEM_USES_SVM_POINTER), CL_TRUE);
  EQ(INFO(cl_bool, clGetMemObjectInfo, counting(1), CL_MEM_USES_SVM_POINTER), CL_FALSE);
  EQ(INFO(void *, clGetMemObjectInfo, part, CL_MEM_HOST_PTR), nodes + 32);
  EQ(INFO(cl_mem, clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT), NULL);
  EQ(INFO(size_t, clGetMemObjectInfo, part, CL_MEM_OFFSET), 512);
  cl_kernel link = named("link");
  OK(clSetKernelArg(link, 1, sizeof part, &part));
  launch(link, buffer, 1);
  EQ(GET(&nodes->next), nodes + 33);
  EQ(MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 16, NO_EVENTS, &status)), nodes);
  EQ(nodes->value, nodes + 32);
}

CASE(so_is_an_image) {
  int *a = coarse(32), *b = coarse(4);
  run(named("count"), 8, a, NULL);
  cl_image_format format = {CL_R, CL_SIGNED_INT32};
  cl_image_desc plane = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  cl_mem image = MADE(clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &plane, a + 4, &status));
  cl_kernel last = kernel_of("kernel void k(image2d_t i, global int *b) { *b = read_imagei(i, (int2)1).x; }", "k");
  OK(clSetKernelArg(last, 0, sizeof image, &image));
  run(last, 1, NULL, b);
  EQ(GET(b), 7);
  OK(clEnqueueFillImage(queue, image, (int[4]){9}, XYZ(0), XYZ(1, 1, 1), NO_EVENTS));
  EQ(GET(a + 4), 9);
  size_t pitch;
  EQ(MADE(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, XYZ(0, 1), XYZ(2, 1, 1), &pitch, NULL, NO_EVENTS, &status)), a + 6);
  EQ(a[7], 7);
  plane.image_row_pitch = 16;
  REFUSED(clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &plane, a, &status), CL_INVALID_HOST_PTR);
  // problem: ...host_ptr lies in svm#1, where cldb makes no image with gaps...
}

CASE(fine_grained_memory_needs_no_map_and_keeps_the_hosts_bytes) {
  enum { COUNT = 1 << 16 };
  int *a = fine(2 * COUNT * sizeof *a);
  memset(a, 0, 2 * COUNT * sizeof *a);
  cl_kernel even = named("even");
  for (int round = 0; round < 4; round++) {
    start(queue, even, COUNT, a, NULL);
    for (int i = 0; i < COUNT; i++) ((volatile int *)a)[2 * i + 1] += 2;
    OK(clFinish(queue));
  }
  for (int i = 0; i < 2 * COUNT; i++) EQ(a[i], i % 2 ? 8 : 4);
  start(queue, even, 4, a, NULL);
  OK(clEnqueueSVMFree(queue, 1, (void *[]){a}, NULL, NULL, NO_EVENTS));
  OK(clFinish(queue));
}

static void CL_CALLBACK free_all(cl_command_queue on, cl_uint count, void *pointers[], void *freed) {
  EQ(on, queue);
  for (cl_uint i = 0; i < count; i++) clSVMFree(context, pointers[i]);
  __atomic_store_n((int *)freed, count, __ATOMIC_SEQ_CST);
}

CASE(an_enqueued_free_waits_for_its_turn) {
  int *a = coarse(16), *b = coarse(16), last = 0, freed = 0;
  cl_event gate = MADE(clCreateUserEvent(context, &status)), event;
  OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
  start(queue, named("count"), 4, a, NULL);
  OK(clEnqueueSVMMemcpy(queue, CL_FALSE, &last, a + 3, 4, NO_EVENTS));
  OK(clEnqueueSVMFree(queue, 1, (void *[]){a}, NULL, NULL, 0, NULL, &event));
  void *list[] = {b, coarse(4)};
  OK(clEnqueueSVMFree(queue, 2, list, free_all, &freed, NO_EVENTS));
  list[0] = list[1] = NULL;
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  while (!__atomic_load_n(&freed, __ATOMIC_SEQ_CST)) usleep(1000);
  EQ(last, 3);
  EQ(type_of(event), CL_COMMAND_SVM_FREE);
  EQ(clSetKernelArgSVMPointer(named("count"), 0, b), CL_INVALID_ARG_VALUE);
  // problem: ...in svm#2, which has been freed
}

CASE(a_pointer_keeps_its_bounds) {
  char *a = coarse(16);
  cl_long *offset = coarse(8);
  put(offset, &(cl_long){1 << 24}, 8);
  run(named("at"), 1, a, offset);
  // fault: write to a[16777216] (byte 16777216) is outside argument 'a', which has 16 bytes
  put(offset, &(cl_long){-5}, 8);
  run(named("at"), 1, a + 4, offset);
  // fault: write to svm#1[-1] (byte -1) is outside svm#1, which has 16 bytes, in 'a[*offset]'
}

CASE(a_pointer_to_what_the_launch_lacks_is_named) {
  node *second = cons(2, NULL), *first = cons(1, second), mine = {0};
  run(named("bump"), 1, first, NULL);
  // fault: through a pointer into svm#1, which was passed to this launch neither as an argument nor with clSetKernelExecInfo
  cl_kernel bump = reaching("bump", 1, &second);
  clSVMFree(context, second);
  run(bump, 1, first, NULL);
  // fault: through a pointer into svm#1, which has been freed
  run(bump, 1, cons(1, &mine), NULL);
  // fault: may be a plain host address
  run(bump, 1, cons(1, NULL), NULL);
  // fault: through a null pointer plus 8 bytes
  cl_kernel count = named("count");
  OK(clSetKernelArgSVMPointer(count, 0, first));
  clSVMFree(context, first);
  run(count, 1, NULL, NULL);
  // fault: through a pointer into svm#2, which has been freed
}

CASE(the_checks_of_buffers_hold_for_svm) {
  run(named("count"), 1, clSVMAlloc(context, CL_MEM_READ_ONLY, 4, 0), NULL);
  // fault: argument 'a' is read-only
  int *unwritten = coarse(4);
  run(named("twice"), 1, unwritten, coarse(4));
  // fault: nobody has written bytes 0..3 of svm#2
  node *shared = cons(0, NULL), *pair = coarse(2 * sizeof *pair);
  put(pair, (node[]){{shared, 0}, {shared, 0}}, 2 * sizeof *pair);
  run(reaching("chain", 1, &shared), 2, pair, NULL);
  // fault: of svm#4 by work-item (1,0,0) races with
}

CASE(commands_on_svm_can_race) {
  cl_command_queue other = MADE(clCreateCommandQueue(context, device, 0, &status));
  node *second = cons(2, NULL), *first = cons(1, second);
  OK(clFinish(queue));
  start(queue, reaching("bump", 1, &second), 1, first, NULL);
  OK(clEnqueueSVMMemFill(other, second, "", 1, sizeof *second, NO_EVENTS));
  OK(clFinish(other));
  OK(clFinish(queue));
  // problem: ...bytes 8..15 of svm#1...
  start(queue, named("count"), 1, first, NULL);
  OK(clEnqueueSVMFree(other, 1, (void *[]){first}, NULL, NULL, NO_EVENTS));
  OK(clFinish(other));
  OK(clFinish(queue));
  // problem: ...clEnqueueSVMFree...
}

CASE(habits_that_only_some_devices_forgive) {
  int *a = coarse(16), *b = coarse(16);
  cl_kernel count = named("count");
  a[1] = 5;
  run(count, 4, a, NULL);
  // problem: ...svm#1, which the host has written with no clEnqueueSVMMap...
  OK(clEnqueueSVMUnmap(queue, a, NO_EVENTS));
  // problem: ...svm_ptr is svm#1, where no open map begins...
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, a, 16, NO_EVENTS));
  run(count, 4, a, NULL);
  // problem: ...svm#1, which is still mapped...
  start(queue, count, 4, b, NULL);
  clSVMFree(context, b);
  // problem: ...svm#2 is freed while a CL_COMMAND_NDRANGE_KERNEL may still use it...
  OK(clFinish(queue));
}

CASE(writes_between_maps_are_pointed_out) {
  int *a = coarse(16), zero = 0;
  cl_kernel even = named("even");
  OK(clEnqueueSVMMemFill(queue, a, &zero, 4, 16, NO_EVENTS));
  a[0] = 1;
  EQ(GET(a), 0);
  // problem: ...the copy is given svm#1, which the host has written with no clEnqueueSVMMap...
  put(a, (int[4]){2}, 16);
  run(even, 1, a, NULL);
  a[0] = 7;
  run(even, 1, a, NULL);
  // problem: ...kernel 'even' is given svm#1, which the host has written with no clEnqueueSVMMap...
  OK(clEnqueueSVMMap(queue, CL_FALSE, CL_MAP_READ, a, 16, NO_EVENTS));
  OK(clEnqueueSVMUnmap(queue, a, NO_EVENTS));
  run(even, 1, a, NULL);
  EQ(GET(a), 5);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, a, 16, NO_EVENTS));
  OK(clEnqueueSVMMemFill(queue, a + 1, &zero, 4, 4, NO_EVENTS));
  // problem: ...svm_ptr is svm#1 + 4, which is still mapped for writing...
  int *b = coarse(16);
  b[3] = 1;
  put(b, &zero, 4);
  // problem: ...the map is given svm#2, which the host has written with no clEnqueueSVMMap...
}

CASE(a_buffer_does_not_outlive_its_svm) {
  int *a = coarse(16);
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, a, &status));
  clSVMFree(context, a);
  element(buffer, 0);
  // problem: clEnqueueReadBuffer...buffer#1 lies in svm#1, which has been freed
  launch(named("count"), buffer, 1);
  OK(clFinish(queue));
  // problem: clEnqueueNDRangeKernel...buffer#1 lies in svm#1, which has been freed
  // fault: through a pointer into svm#1, which has been freed
}

CASE(bad_allocations_and_frees) {
  EQ(coarse(0), NULL);
  // problem: ...size is 0 bytes...
  EQ(clSVMAlloc(context, 0, 16, 24), NULL);
  // problem: ...alignment is 24...
  EQ(clSVMAlloc(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, 0), NULL);
  // problem: ...do not go together...
  EQ(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 16, 0), NULL);
  // problem: ...flags has CL_MEM_SVM_ATOMICS, which CL_DEVICE_SVM_CAPABILITIES does not offer
  REFUSED(clCreateBuffer(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 16, NULL, &status), CL_INVALID_VALUE);
  // problem: ...do not go together
  char *a = coarse(16);
  REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 17, a, &status), CL_INVALID_BUFFER_SIZE);
  // problem: ...svm#1 has only 16 from host_ptr on
  clSVMFree(context, NULL);
  clSVMFree(context, a + 4);
  // problem: ...svm_pointer is svm#1 + 4, not what clSVMAlloc returned
  clSVMFree(MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status)), a);
  // problem: ...in svm#1, which belongs to another context than context#2
  EQ(clEnqueueSVMFree(queue, 2, (void *[]){a, a}, NULL, NULL, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...svm_pointers[1] is svm#1 a second time
  EQ(clEnqueueSVMFree(queue, 1, NULL, NULL, NULL, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...svm_pointers is NULL
  clSVMFree(context, a);
  clSVMFree(context, a);
  // problem: ...in svm#1, which has been freed
}

CASE(bad_commands) {
  char *a = coarse(16), mine[32];
  EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, a + 4, a, 8, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  // problem: ...4 bytes apart...
  EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, a + 4, mine, 16, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...svm#1 has 16 bytes, too few for 16 bytes at offset 4
  EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, NULL, a, 4, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...dst_ptr is NULL
  EQ(clEnqueueSVMMemFill(queue, a + 2, mine, 4, 8, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...must be multiples of pattern_size 4
  EQ(clEnqueueSVMMemFill(queue, a, mine, 3, 6, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...not a power of two...
  EQ(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, a, 0, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...size is 0
  EQ(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, mine, 4, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...which is not from clSVMAlloc
  EQ(clEnqueueSVMUnmap(queue, NULL, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...svm_ptr is NULL
  EQ(clEnqueueSVMMigrateMem(queue, 1, (const void *[]){a}, (size_t[]){17}, 0, NO_EVENTS), CL_INVALID_VALUE);
  // problem: ...too few for 17 bytes...
}

CASE(bad_arguments) {
  char *a = coarse(16), mine[4];
  cl_kernel kernel = kernel_of("kernel void k(global int *a, local int *b) {}", "k");
  EQ(clSetKernelArgSVMPointer(kernel, 2, a), CL_INVALID_ARG_INDEX);
  // problem: ...has 2 arguments...
  EQ(clSetKernelArgSVMPointer(kernel, 1, a), CL_INVALID_ARG_VALUE);
  // problem: ...is no global or constant pointer...
  EQ(clSetKernelArgSVMPointer(kernel, 0, a + 64), CL_INVALID_ARG_VALUE);
  // problem: ...which lies outside svm#1...
  EQ(clSetKernelArg(kernel, 0, sizeof a, &a), CL_INVALID_MEM_OBJECT);
  // problem: ...set it with clSetKernelArgSVMPointer
  EQ(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, 4, &a), CL_INVALID_VALUE);
  // problem: ...not that of an array of pointers
  EQ(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, 8, (void *[]){mine}), CL_INVALID_VALUE);
  // problem: ...param_value[0] is 0x..., which is not from clSVMAlloc
  OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 4, &(cl_bool){CL_FALSE}));
  EQ(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 4, &(cl_bool){CL_TRUE}), CL_INVALID_OPERATION);
  // problem: ...no fine-grained system SVM...
}
#endif
