// What the driver's files offer each other. None of it is exported from the library.
#ifndef CLDB_DRIVER_H
#define CLDB_DRIVER_H

#include "wire.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/uio.h>

#pragma GCC visibility push(hidden)

// One socket, used by one thread. After a failure it is broken, and all that follows does nothing.
struct channel {
  int socket;
  bool broken;
  bool busy; // in the middle of a call, and not in one of its callbacks
  word failed_write;
  struct stacks *stacks;
  struct channel *next;
};

// socket.c: all that depends on the kind of socket.
int socket_open(void);
void send_own(struct channel *channel, const void *bytes, size_t size);
void receive_own(struct channel *channel, void *bytes, size_t size);
void await_request(struct channel *channel, struct request *request);
void send_guarded(struct channel *channel, struct iovec *parts, int count);
bool receive_guarded(struct channel *channel, void *bytes, size_t size);
word measure_guarded(const char *text);

// serve.c
word serve(struct channel *channel);
bool forward(uint32_t slot, const word *words, size_t count, word *result);

// process.c: all that depends on threads and fork.
extern struct attachment attachments[SLOTS][MAX_WORDS];
struct channel *take_channel(void);
void give_back_channel(struct channel *channel);

// dispatch.c
typedef void (*entry_point)(void);
extern const entry_point dispatch[SLOTS];
extern const entry_point *const platform_and_device[2];

#pragma GCC visibility pop

#endif
