// Hosts that come to a bad end. For HostFaultsIT each names cldb's folder when it is ready, and goes
// on when its input ends.
#include "cases.h"

static void be_ready(void) {
  printf("%d %s\n", getpid(), getenv("CLDB_SESSION"));
  fflush(stdout);
  getchar();
}

CASE(crashes) {
  start_spinning();
  be_ready();
  raise(SIGSEGV);
}

CASE(aborts) {
  start_spinning();
  be_ready();
  abort();
}

CASE(exits) {
  start_spinning();
  be_ready();
  exit(3);
}

// As the destructors of a C++ host do.
CASE(releases_its_queue) {
  start_spinning();
  be_ready();
  OK(clReleaseCommandQueue(queue));
}

CASE(exits_with_a_launch_waiting) {
  cl_kernel next = increment();
  cl_mem buffer = counting(1);
  start_spinning();
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
  launch(next, buffer, 1);
  exit(3);
}

CASE(waits) {
  start_spinning();
  be_ready();
  clFinish(queue);
}

static void *wait_in_vain(void *unused) {
  EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
  return unused;
}

CASE(outlives_cldb) {
  start_spinning();
  pthread_t waiter;
  OK(pthread_create(&waiter, NULL, wait_in_vain, NULL));
  be_ready();
  OK(pthread_join(waiter, NULL));
  REFUSED(clCreateBuffer(context, 0, 4, NULL, &status), CL_OUT_OF_RESOURCES);
  fputs("survived\n", stderr);
}

CASE(prints_without_end) {
  be_ready();
  launch(kernel_of("kernel void chatter(global int *a) { while (*a == 0) printf(\"more\\n\"); }", "chatter"), counting(1), 1);
  clFinish(queue);
}
