#include "cases.h"

CASE(a_user_event_holds_back_its_queue) {
  cl_mem buffer = counting(4);
  cl_event gate = MADE(clCreateUserEvent(context, &status)), written;
  int value = 1, seen = 0;
  OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof value, &value, 1, &gate, &written));
  launch(increment(), buffer, 1);
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof seen, &seen, NO_EVENTS));
  EQ(status_of(written), CL_QUEUED);
  value = 40; // a write that has not started has not read its source
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  while (__atomic_load_n(&seen, __ATOMIC_ACQUIRE) == 0) usleep(1000); // with no call in progress
  EQ(seen, 41);
  OK(clFinish(queue));
}

CASE(a_failed_event_fails_those_that_wait_for_it) {
  cl_mem buffer = counting(4);
  cl_event gate = MADE(clCreateUserEvent(context, &status)), filled;
  OK(clEnqueueFillBuffer(queue, buffer, (int[]){9}, 4, 0, 16, 1, &gate, &filled));
  OK(clSetUserEventStatus(gate, -77));
  EQ(clWaitForEvents(1, &filled), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  // problem: clWaitForEvents returned ...event#2 has failed...
  EQ(element(buffer, 1), 1);
}

CASE(a_queue_out_of_order_waits_only_at_barriers) {
  cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  queue = MADE(clCreateCommandQueueWithProperties(context, device, properties, &status));
  cl_mem buffer = counting(4);
  cl_event gate = MADE(clCreateUserEvent(context, &status)), last;
  OK(clEnqueueFillBuffer(queue, buffer, (int[]){9}, 4, 0, 16, 1, &gate, NULL));
  EQ(element(buffer, 2), 2);
  OK(clEnqueueBarrierWithWaitList(queue, NO_EVENTS));
  int seen;
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof seen, &seen, 0, NULL, &last));
  EQ(status_of(last), CL_QUEUED);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clWaitForEvents(1, &last));
  EQ(seen, 9);
}

static void CL_CALLBACK open_gate(cl_event event, cl_int reached, void *gate) {
  EQ(reached, CL_COMPLETE);
  EQ(status_of(event), CL_COMPLETE);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

CASE(a_callback_makes_calls_after_its_event_was_released) {
  cl_event first = MADE(clCreateUserEvent(context, &status)), second = MADE(clCreateUserEvent(context, &status)), marker;
  OK(clEnqueueMarkerWithWaitList(queue, 1, &first, &marker));
  OK(clSetEventCallback(marker, CL_COMPLETE, open_gate, second));
  OK(clReleaseEvent(marker));
  OK(clSetUserEventStatus(first, CL_COMPLETE));
  OK(clWaitForEvents(1, &second));
}

static pthread_mutex_t tally_lock = PTHREAD_MUTEX_INITIALIZER;
static int tally;
static void CL_CALLBACK count_under_lock(cl_event event, cl_int reached, void *unused) {
  (void)event, (void)reached, (void)unused;
  pthread_mutex_lock(&tally_lock);
  __atomic_add_fetch(&tally, 1, __ATOMIC_RELEASE);
  pthread_mutex_unlock(&tally_lock);
}

CASE(a_callback_waits_for_the_thread_that_sets_it) {
  cl_event done;
  OK(clEnqueueMarker(queue, &done));
  pthread_mutex_lock(&tally_lock);
  for (int i = 0; i < 20; i++) OK(clSetEventCallback(done, CL_COMPLETE, count_under_lock, NULL));
  pthread_mutex_unlock(&tally_lock);
  while (__atomic_load_n(&tally, __ATOMIC_ACQUIRE) < 20) usleep(1000);
}

CASE(profiling_times_are_in_order) {
  queue = MADE(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status));
  cl_kernel kernel = increment();
  cl_mem buffer = counting(1);
  cl_event event;
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
  OK(clFinish(queue));
  cl_ulong before = 0;
  for (int point = CL_PROFILING_COMMAND_QUEUED; point <= CL_PROFILING_COMMAND_END; point++) {
    cl_ulong time = INFO(cl_ulong, clGetEventProfilingInfo, event, point);
    EQ(time > before, 1);
    before = time;
  }
}

CASE(the_host_goes_on_while_a_kernel_runs_and_may_exit) {
  start_spinning();
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
  EQ(element(counting(4), 3), 3);
}

CASE(markers_out_of_order_wait_for_all_before_them) {
  queue = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status));
  cl_event gates[2], held, markers[2];
  for (int i = 0; i < 2; i++) {
    gates[i] = MADE(clCreateUserEvent(context, &status));
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gates[i], &held));
    for (int more = 0; more < 100; more++) OK(clEnqueueMarker(queue, &markers[i]));
  }
  OK(clSetUserEventStatus(gates[1], CL_COMPLETE));
  OK(clWaitForEvents(1, &held));
  EQ(status_of(markers[1]), CL_QUEUED);
  OK(clSetUserEventStatus(gates[0], CL_COMPLETE));
  OK(clWaitForEvents(1, &markers[1]));
  EQ(status_of(markers[0]), CL_COMPLETE);
}

CASE(a_user_event_that_nobody_can_set_any_more) {
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, NULL));
  OK(clReleaseEvent(gate));
  // problem: clReleaseEvent: event#1 is a user event whose status was never set, so the commands that wait for it will never run
}

static void *count_up(void *unused) {
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &status));
  cl_kernel kernel = increment();
  cl_mem buffer = counting(1);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int round = 1, seen; round <= 50; round++) {
    OK(clEnqueueTask(own, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, sizeof seen, &seen, NO_EVENTS));
    EQ(seen, round);
  }
  return unused;
}

static void on_eight_threads(void *(*work)(void *), void *argument) {
  pthread_t threads[8];
  for (int i = 0; i < 8; i++) OK(pthread_create(&threads[i], NULL, work, argument));
  for (int i = 0; i < 8; i++) OK(pthread_join(threads[i], NULL));
}

CASE(eight_threads_launch_at_once) { on_eight_threads(count_up, NULL); }

static void *add_to(void *buffer) {
  cl_kernel kernel = increment();
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int round = 0; round < 50; round++) {
    cl_event event;
    OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
    OK(round % 2 ? clWaitForEvents(1, &event) : clFlush(queue));
    OK(clReleaseEvent(event));
  }
  OK(clReleaseKernel(kernel));
  return NULL;
}

CASE(eight_threads_share_a_queue_and_a_buffer) {
  int sum = 0;
  on_eight_threads(add_to, MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof sum, &sum, &status)));
  OK(clFinish(queue));
  EQ(sum, 400);
}

#ifndef _WIN32
static void await_children(int count) {
  for (int outcome; wait(&outcome) > 0; count--) EQ(outcome, 0);
  EQ(count, 0);
}

CASE(forked_children_use_old_objects_and_new_ones) {
  cl_mem buffer = counting(4);
  if (fork() == 0) {
    EQ(element(buffer, 3), 3);
    OK(clReleaseMemObject(buffer));
    set_up();
    count_up(NULL);
    _exit(0);
  }
  await_children(1);
  EQ(element(buffer, 2), 2);
}

CASE(a_host_starts_other_hosts) {
  for (int i = 0; i < 3; i++)
    if (fork() == 0) _exit(execl(arguments[0], arguments[0], "a_user_event_holds_back_its_queue", NULL));
  count_up(NULL);
  await_children(3);
}

CASE(a_child_that_dies_under_its_kernel_leaves_the_device_to_its_parent) {
  if (fork() == 0) {
    set_up();
    start_spinning();
    raise(SIGKILL);
  }
  int outcome;
  wait(&outcome);
  EQ(outcome, SIGKILL);
  count_up(NULL);
}

static void ignore(int signal) { (void)signal; }

CASE(signals_do_not_disturb_calls) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
  ualarm(200, 200);
  EQ(element(counting(1 << 22), 4000000), 4000000);
  count_up(NULL);
}

static cl_event awaited;
static void end_the_wait(int signal) {
  (void)signal;
  EQ(element(counting(4), 2), 2);
  OK(clSetUserEventStatus(awaited, CL_COMPLETE));
}

// So do the destructors of a C++ host whose handler calls exit.
CASE(a_signal_handler_makes_calls_in_the_middle_of_one) {
  awaited = MADE(clCreateUserEvent(context, &status));
  signal(SIGALRM, end_the_wait);
  ualarm(100000, 0);
  OK(clWaitForEvents(1, &awaited));
  EQ(element(counting(4), 3), 3);
}
#endif

// As a loader does that is newer than the driver.
CASE(slots_of_later_versions_return_an_error) {
  typedef cl_int(CL_API_CALL * entry_point)(void *, void *, cl_uint, void *, void *, void *);
  entry_point *table = *(entry_point **)queue;
  for (int slot = 150; slot < 256; slot++) EQ(table[slot](queue, NULL, 1, NULL, NULL, NULL), CL_INVALID_OPERATION);
}
