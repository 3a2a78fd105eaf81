// Threads, fork and the C library on Linux.
#include "linux_glibc.h"

#include "driver.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static pthread_key_t channel_key;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void lock_process(void) { pthread_mutex_lock(&lock); }

void unlock_process(void) { pthread_mutex_unlock(&lock); }

static void after_fork_in_child(void) {
  forget_parents_channels();
  unlock_process();
}

__attribute__((constructor)) static void set_up(void) {
  pthread_key_create(&channel_key, close_channel);
  pthread_atfork(lock_process, unlock_process, after_fork_in_child);
}

struct channel *own_channel(void) { return pthread_getspecific(channel_key); }

void set_own_channel(struct channel *channel) { pthread_setspecific(channel_key, channel); }

static void *service(void *channel) {
  pthread_setname_np(pthread_self(), "cldb-driver");
  set_own_channel(channel);
  serve(channel);
  return NULL;
}

// The host's signals are not for these threads, but for those that their own work raises: a
// callback may crash, and a kernel may print into a pipe that nobody reads.
bool start_service_thread(struct channel *channel) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  const int own[] = {SIGPIPE, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  for (size_t i = 0; i < sizeof own / sizeof *own; i++) sigdelset(&blocked, own[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  pthread_t thread;
  bool started = pthread_create(&thread, NULL, service, channel) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (started) pthread_detach(thread);
  return started;
}

word process_id(void) { return getpid(); }

word thread_id(void) { return syscall(SYS_gettid); }

word clock_ticks(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void *allocate_aligned(size_t size, size_t alignment) {
  void *memory;
  return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

void free_aligned(void *memory) { free(memory); }

void *map_pages(void *address, size_t size) {
  void *pages = mmap(address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages != address && pages != MAP_FAILED) munmap(pages, size);
  return pages == address ? pages : NULL;
}

void unmap_pages(void *address, size_t size) { munmap(address, size); }

// The driver prints into the host's own stream, where everything keeps its order.
void flush_hosts_output(void) {}

char *working_directory(void) { return getcwd(NULL, 0); }
