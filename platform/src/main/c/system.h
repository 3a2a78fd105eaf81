// All that the driver needs of an operating system, but for its stacks, which are in stack.h. The
// files linux_*.c supply it for Linux, and those in windows/ for Windows.
#ifndef CLDB_SYSTEM_H
#define CLDB_SYSTEM_H

#include "wire.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define API __stdcall
#define EXPORTED __declspec(dllexport)
#define REPLACES_LOADER 1
#else
#define API
#define EXPORTED __attribute__((visibility("default")))
#define REPLACES_LOADER 0
#endif

// Memory that is sent. On Linux this is a struct iovec.
struct part {
  void *bytes;
  size_t size;
};

// One connection, used by one thread. After a failure it is broken, and all that follows does nothing.
struct channel {
  intptr_t connection;
  bool broken;
  bool busy; // in the middle of a call, and not in one of its callbacks
  word failed_write;
  struct stacks *stacks;
  struct channel *next;
};

// The connection. A bad pointer of the host's must not crash any of these.
bool connect_channel(struct channel *channel);
void disconnect_channel(struct channel *channel);
// Returns how many bytes were left when the memory gave out.
size_t transfer(struct channel *channel, char *bytes, size_t size, bool outward);
// Two ways to be quick, which return how many bytes they have dealt with. That may be none.
size_t send_at_once(struct channel *channel, const struct part *parts, int count);
size_t receive_without_sleeping(struct channel *channel, void *bytes, size_t size);
// The length of a string, or -1.
word measure_guarded(const char *text);

// Threads. The end of a thread gives its own channel to close_channel.
void lock_process(void);
void unlock_process(void);
struct channel *own_channel(void);
void set_own_channel(struct channel *channel);
bool start_service_thread(struct channel *channel);
word process_id(void);
word thread_id(void);
word clock_ticks(void);

// The host's C library.
void *allocate_aligned(size_t size, size_t alignment);
void free_aligned(void *memory);
// Zeroed pages at just this address, or NULL.
void *map_pages(void *address, size_t size);
void unmap_pages(void *address, size_t size);
void flush_hosts_output(void);
// In UTF-8 on Windows. The caller frees it.
char *working_directory(void);

#endif
