// What the driver's files offer each other. None of it is exported from the library.
#ifndef CLDB_DRIVER_H
#define CLDB_DRIVER_H

#include "system.h"

// channel.c
void send_own(struct channel *channel, const void *bytes, size_t size);
void receive_own(struct channel *channel, void *bytes, size_t size);
void await_request(struct channel *channel, struct request *request);
void send_guarded(struct channel *channel, struct part *parts, int count);
bool receive_guarded(struct channel *channel, void *bytes, size_t size);

// serve.c
word serve(struct channel *channel);
bool forward(uint32_t slot, const word *words, size_t count, word *result);

// process.c
extern struct attachment attachments[SLOTS][MAX_WORDS];
struct channel *take_channel(void);
void give_back_channel(struct channel *channel);
void close_channel(void *channel);
void forget_parents_channels(void);

// dispatch.c
enum { SPARE_SLOTS = 106 };
typedef void (*entry_point)(void);
extern const entry_point dispatch[SLOTS + SPARE_SLOTS];
extern const entry_point *const platform_and_device[2];

#endif
