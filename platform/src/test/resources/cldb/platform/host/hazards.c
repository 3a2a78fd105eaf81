// The checks between commands: each mistake, and the correct programs that come closest to it.
#include "cases.h"

static const char *const KERNELS =
    "typedef struct { int a; char b; } pair;\n"
    "kernel void set(global int *a) { a[get_global_id(0)] = 1; }\n"
    "kernel void set_even(global int *a) { a[2 * get_global_id(0)] = 1; }\n"
    "kernel void set_odd(global int *a) { a[2 * get_global_id(0) + 1] = 1; }\n"
    "kernel void slow(global int *a) { uint x = 1; for (int i = 0; i < 1000000; i++) x = 5 * x + 2; a[0] = x; }\n"
    "kernel void scatter(global int *a, global int *at) { a[at[get_global_id(0)]] = 1; }\n"
    "kernel void twice(global int *in, global int *out) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }\n"
    "kernel void pairs(global pair *p) { p[get_global_id(0)].a = 1; p[get_global_id(0)].b = 2; }\n"
    "kernel void move(global pair *in, global pair *out) { pair p = in[get_global_id(0)]; out[get_global_id(0)] = p; }\n"
    "kernel void paint(write_only image2d_t i) { write_imagef(i, (int2)(get_global_id(0), 0), 1.0f); }\n"
    "kernel void look(read_only image2d_t i, global float *out) { out[0] = read_imagef(i, (int2)(1, get_global_id(0))).x; }\n"
    "constant sampler_t near = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;\n"
    "kernel void sample(read_only image2d_t i, global float *out) { out[0] = read_imagef(i, near, (float2)(1, get_global_id(0))).x; }\n";

static int values[256];

static cl_command_queue another(cl_command_queue_properties properties) {
  return MADE(clCreateCommandQueue(context, device, properties, &status));
}

static cl_mem fresh(size_t count) {
  return MADE(clCreateBuffer(context, 0, count * sizeof(int), NULL, &status));
}

// Runs the work-items from first up to end.
static cl_event run(cl_command_queue on, const char *name, size_t first, size_t end, cl_mem a, cl_mem b, cl_event after) {
  static cl_program program;
  if (!program) OK(clBuildProgram(program = source(KERNELS), 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, name, &status));
  cl_event event;
  size_t size = end - first;
  OK(clSetKernelArg(kernel, 0, sizeof a, &a));
  if (b) OK(clSetKernelArg(kernel, 1, sizeof b, &b));
  OK(clEnqueueNDRangeKernel(on, kernel, 1, &first, &size, NULL, after != NULL, after ? &after : NULL, &event));
  return event;
}

static cl_event fill(cl_command_queue on, cl_mem buffer, size_t first, size_t end, cl_event after) {
  cl_event event;
  int zero = 0;
  OK(clEnqueueFillBuffer(on, buffer, &zero, 4, 4 * first, 4 * (end - first), after != NULL, after ? &after : NULL, &event));
  return event;
}

static void finish(cl_command_queue other) {
  OK(clFinish(other));
  OK(clFinish(queue));
}

CASE(launches_on_two_queues) {
  cl_command_queue other = another(0);
  cl_mem cells = counting(1 << 20);
  run(queue, "set", 0, 1 << 20, cells, NULL, NULL);
  // problem: kernel 'twice' (launch 2) on queue#2 reads bytes ... of buffer#1, which kernel 'set' (launch 1) on queue#1 writes: no event...
  run(other, "twice", 0, 1 << 20, cells, fresh(1 << 20), NULL);
  finish(other);
}

CASE(a_store_after_a_long_loop) {
  cl_command_queue other = another(0);
  cl_mem cells = counting(8), out = fresh(8);
  run(queue, "slow", 0, 1, cells, NULL, NULL);
  // problem: ...kernel 'slow' (launch ...) on queue#1 writes...
  run(other, "twice", 0, 8, cells, out, NULL);
  finish(other);
}

// The launch is rehearsed, and tried in the interpreter, and both are undone page by page.
CASE(writes_beside_a_running_launch_stay) {
  cl_command_queue other = another(0);
  for (int round = 0; round < 8; round++) {
    cl_kernel kernel = kernel_of("kernel void k(global int *a) { for (int i = 0; i < 3000000; i++) a[0] += i & 1; }", "k");
    cl_mem cells = counting(1024);
    launch(kernel, cells, 1);
    for (int i = 1; i < 1024; i++) OK(clEnqueueWriteBuffer(other, cells, CL_TRUE, 4 * i, 4, &(int){-i}, NO_EVENTS));
    int all[1024];
    OK(clEnqueueReadBuffer(queue, cells, CL_TRUE, 0, sizeof all, all, NO_EVENTS));
    EQ(all[0], 1500000);
    for (int i = 1; i < 1024; i++) EQ(all[i], -i);
  }
}

CASE(transfers_out_of_order) {
  cl_command_queue loose = another(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem cells = counting(8);
  fill(loose, cells, 0, 4, NULL);
  OK(clEnqueueMarkerWithWaitList(loose, NO_EVENTS));
  // problem: clEnqueueCopyBuffer on queue#2 reads bytes 12..15 of buffer#1, which clEnqueueFillBuffer on queue#2 writes...
  OK(clEnqueueCopyBuffer(loose, cells, fresh(8), 12, 0, 8, NO_EVENTS));
  finish(loose);
}

CASE(a_wait_after_both_orders_nothing) {
  cl_command_queue other = another(0);
  cl_mem cells = counting(8);
  cl_event gate = MADE(clCreateUserEvent(context, &status)), marker;
  OK(clEnqueueMarkerWithWaitList(other, 1, &gate, &marker));
  fill(queue, cells, 0, 8, NULL);
  // problem: clEnqueueFillBuffer on queue#2 writes bytes 0..31 of buffer#1, which clEnqueueFillBuffer on queue#1 writes too...
  fill(other, cells, 0, 8, NULL);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  finish(other);
}

CASE(a_map_beside_a_launch) {
  cl_command_queue other = another(0);
  cl_mem cells = counting(8);
  run(queue, "set", 0, 8, cells, NULL, NULL);
  // problem: ...clEnqueueMapBuffer on queue#2 ...
  MADE(clEnqueueMapBuffer(other, cells, CL_TRUE, CL_MAP_READ, 0, 4, NO_EVENTS, &status));
  finish(other);
}

static void CL_CALLBACK raise_flag(cl_event event, cl_int reached, void *flag) {
  __atomic_store_n((int *)flag, event && reached == CL_COMPLETE, __ATOMIC_SEQ_CST);
}

CASE(every_way_to_order) {
  cl_command_queue other = another(0), loose = another(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem cells = counting(8);
  cl_event event = fill(other, cells, 0, 8, fill(queue, cells, 0, 8, NULL));
  OK(clWaitForEvents(1, &event));
  fill(queue, cells, 0, 8, NULL);
  OK(clFinish(queue));
  event = fill(other, cells, 0, 8, NULL);
  while (status_of(event) != CL_COMPLETE) usleep(100);
  fill(queue, cells, 0, 8, NULL);
  EQ(element(counting(1), 0), 0);
  int flag = 0;
  OK(clSetEventCallback(fill(other, cells, 0, 8, NULL), CL_COMPLETE, raise_flag, &flag));
  while (!__atomic_load_n(&flag, __ATOMIC_SEQ_CST)) usleep(100);
  fill(loose, cells, 0, 8, NULL);
  OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
  fill(loose, cells, 0, 8, NULL);
  OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &event));
  fill(queue, cells, 0, 8, event);
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  fill(other, cells, 0, 8, gate);
  OK(clFinish(queue));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  finish(other);
}

CASE(disjoint_parts_and_shared_reads) {
  cl_command_queue other = another(0);
  cl_mem cells = counting(1 << 16), at = counting(256);
  run(queue, "set_even", 0, 1 << 15, cells, NULL, NULL);
  run(other, "set_odd", 0, 1 << 15, cells, NULL, NULL);
  finish(other);
  run(queue, "scatter", 0, 100, cells, at, NULL);
  run(other, "scatter", 100, 200, cells, at, NULL);
  fill(other, cells, 200, 300, NULL);
  finish(other);
  for (int half = 0; half < 2; half++) {
    OK(clEnqueueWriteBufferRect(half ? other : queue, cells, CL_FALSE, XYZ(16 * half), XYZ(0), XYZ(16, 4, 1), 32, 0, 0, 0, values, NO_EVENTS));
  }
  finish(other);
}

CASE(more_commands_side_by_side_than_lanes) {
  cl_command_queue loose = another(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem cells = counting(300);
  for (int i = 0; i < 300; i++) fill(loose, cells, i, i + 1, fill(loose, cells, i, i + 1, NULL));
  OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
  fill(loose, cells, 0, 300, NULL);
  finish(loose);
}

CASE(the_host_changes_what_is_being_sent) {
  cl_mem cells = counting(1 << 20);
  run(queue, "set", 0, 1 << 20, cells, NULL, NULL);
  // problem: the host changed or freed its memory at ... while clEnqueueWriteBuffer on queue#1 could still use it...
  OK(clEnqueueWriteBuffer(queue, cells, CL_FALSE, 0, sizeof values, values, NO_EVENTS));
  values[200] = 1;
  OK(clFinish(queue));
}

CASE(the_host_changes_what_is_being_received) {
  // problem: the host changed or freed its memory at ... while clEnqueueReadBuffer on queue#1 could still use it...
  OK(clEnqueueReadBuffer(queue, counting(8), CL_FALSE, 0, 32, values, NO_EVENTS));
  values[3] *= 2;
  OK(clFinish(queue));
}

CASE(a_result_is_passed_on_too_early) {
  OK(clEnqueueReadBuffer(queue, counting(8), CL_FALSE, 0, 32, values, NO_EVENTS));
  // problem: clCreateBuffer reads the host's memory at ..., which clEnqueueReadBuffer on queue#1 writes...
  MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 32, values, &status));
  OK(clFinish(queue));
}

CASE(a_result_is_never_awaited) {
  // problem: the host never waited for the non-blocking clEnqueueReadBuffer on queue#1...
  OK(clEnqueueReadBuffer(queue, counting(8), CL_FALSE, 0, 32, values, NO_EVENTS));
}

CASE(the_host_changes_a_host_pointer_under_a_launch) {
  cl_mem cells = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, &status));
  run(queue, "twice", 0, 8, cells, fresh(8), NULL);
  values[100] = 1;
  OK(clFinish(queue));
  // problem: the host changed or freed its memory at ... while kernel 'twice' (launch 2) on queue#1 could still use it...
  run(queue, "twice", 0, 8, cells, fresh(8), NULL);
  values[7] = 1;
  OK(clFinish(queue));
}

CASE(host_memory_that_is_used_in_turn) {
  cl_mem cells = fresh(256), copy = fresh(256);
  for (int turn = 0; turn < 3; turn++) {
    values[0] = 5;
    OK(clEnqueueWriteBuffer(queue, cells, CL_FALSE, 0, sizeof values, values, NO_EVENTS));
    run(queue, "twice", 0, 256, cells, copy, NULL);
    OK(clEnqueueReadBuffer(queue, copy, CL_FALSE, 0, sizeof values, values, NO_EVENTS));
    OK(clEnqueueWriteBuffer(queue, cells, CL_FALSE, 0, sizeof values, values, NO_EVENTS));
    EQ(element(cells, 0), 10);
  }
  cl_event gate = MADE(clCreateUserEvent(context, &status)), sent;
  OK(clEnqueueWriteBuffer(queue, cells, CL_FALSE, 0, sizeof values, values, 1, &gate, NULL));
  values[0] = 6;
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  int flag = 0;
  OK(clEnqueueWriteBuffer(queue, cells, CL_FALSE, 0, sizeof values, values, 0, NULL, &sent));
  OK(clSetEventCallback(sent, CL_COMPLETE, raise_flag, &flag));
  while (!__atomic_load_n(&flag, __ATOMIC_SEQ_CST)) usleep(100);
  values[0] = 7;
  OK(clFinish(queue));
}

CASE(a_small_launch_leaves_gaps) {
  cl_mem cells = fresh(64);
  run(queue, "set_even", 0, 32, cells, NULL, NULL);
  // fault: 'in' is read here, but nobody has written bytes 4..7 and more of buffer#1
  run(queue, "twice", 0, 64, cells, fresh(64), NULL);
  OK(clFinish(queue));
}

CASE(a_large_launch_leaves_the_end) {
  cl_mem cells = fresh(1 << 20);
  run(queue, "set", 0, (1 << 20) - 64, cells, NULL, NULL);
  // fault: nobody has written bytes 4194048..4194303 of buffer#1
  run(queue, "twice", 0, 1 << 20, cells, fresh(1 << 20), NULL);
  OK(clFinish(queue));
}

CASE(a_copy_carries_unwritten_bytes_into_a_sub_buffer) {
  cl_mem half = fresh(8), whole = counting(512);
  fill(queue, half, 0, 4, NULL);
  OK(clEnqueueCopyBuffer(queue, half, whole, 0, 1024, 32, NO_EVENTS));
  cl_mem part = MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 64}, &status));
  run(queue, "twice", 0, 4, part, fresh(8), NULL);
  // fault: bytes 1040..1055 of buffer#2, which got a copy of unwritten bytes of buffer#1
  run(queue, "twice", 0, 5, part, fresh(8), NULL);
  OK(clFinish(queue));
}

CASE(every_way_to_write) {
  cl_mem cells = fresh(64);
  fill(queue, cells, 0, 4, NULL);
  OK(clEnqueueWriteBuffer(queue, cells, CL_TRUE, 16, 16, values, NO_EVENTS));
  OK(clEnqueueCopyBuffer(queue, counting(4), cells, 0, 32, 16, NO_EVENTS));
  void *mapped = MADE(clEnqueueMapBuffer(queue, cells, CL_TRUE, CL_MAP_WRITE, 48, 16, NO_EVENTS, &status));
  OK(clEnqueueUnmapMemObject(queue, cells, mapped, NO_EVENTS));
  OK(clEnqueueWriteBufferRect(queue, cells, CL_TRUE, XYZ(64), XYZ(0), XYZ(4, 4, 1), 8, 0, 0, 0, values, NO_EVENTS));
  run(queue, "set_odd", 8, 12, cells, NULL, NULL);
  run(queue, "twice", 0, 24, cells, fresh(64), NULL);
  OK(clEnqueueReadBuffer(queue, cells, CL_TRUE, 0, 256, values, NO_EVENTS));
  // fault: nobody has written bytes 96..255 of buffer#1
  run(queue, "twice", 0, 25, cells, fresh(64), NULL);
  OK(clFinish(queue));
}

CASE(padding_needs_no_value) {
  cl_mem pairs = fresh(16);
  run(queue, "pairs", 0, 4, pairs, NULL, NULL);
  run(queue, "move", 0, 4, pairs, fresh(16), NULL);
  // fault: is stored to member 'a' of argument 'out'
  run(queue, "move", 0, 5, pairs, fresh(16), NULL);
  OK(clFinish(queue));
}

CASE(an_image_with_one_row_painted) {
  cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  cl_mem image = MADE(clCreateImage2D(context, 0, &format, 4, 4, 0, NULL, &status)), out = fresh(1);
  run(queue, "paint", 0, 4, image, NULL, NULL);
  run(queue, "look", 0, 1, image, out, NULL);
  run(queue, "sample", 0, 1, image, out, NULL);
  // fault: nobody has written bytes 16..63 of image#1
  run(queue, "look", 1, 2, image, out, NULL);
  // fault: nobody has written bytes 16..63 of image#1
  run(queue, "sample", 1, 2, image, out, NULL);
  OK(clFinish(queue));
}
