// Gives each host thread a connection of its own, and each process two service threads: one that
// reads and writes memory while the host sleeps, and one for callbacks, which may block.
#include "driver.h"

#include <stdlib.h>

struct attachment attachments[SLOTS][MAX_WORDS];

// The process's lock guards these. A token tells processes apart where ids are reused.
static struct channel *channels, *lifeline;
static word token, parents_token;

static struct channel *open_channel(enum role role) {
  struct channel *channel = calloc(1, sizeof *channel);
  if (!channel || !connect_channel(channel)) {
    free(channel);
    return NULL;
  }
  channel->next = channels;
  channels = channel;
  struct message hello = {.kind = HELLO, .slot = WIRE_VERSION,
                          .words = {role, token, parents_token, process_id(), thread_id(), (uintptr_t)dispatch,
                                    (uintptr_t)platform_and_device, sizeof(void *)}};
  send_own(channel, &hello, sizeof hello);
  return channel;
}

void close_channel(void *argument) {
  struct channel *channel = argument;
  lock_process();
  struct channel **link = &channels;
  while (*link && *link != channel) link = &(*link)->next;
  if (*link) { // not so in the child of a callback that forked
    *link = channel->next;
    disconnect_channel(channel);
  }
  unlock_process();
  free(channel->stacks);
  free(channel);
}

static bool start_service(enum role role) {
  struct channel *channel = open_channel(role);
  return channel && start_service_thread(channel);
}

static void introduce_process(void) {
  token = process_id() << 40 ^ clock_ticks();
  lifeline = open_channel(LIFELINE);
  if (!lifeline) return;
  receive_own(lifeline, attachments, sizeof attachments);
  if (!lifeline->broken && !(start_service(MEMORY) && start_service(CALLBACKS))) lifeline->broken = true;
}

// A forked child introduces itself if it ever makes a call. The caller holds the lock.
void forget_parents_channels(void) {
  for (struct channel *channel = channels; channel; channel = channel->next) {
    disconnect_channel(channel);
    channel->broken = true;
  }
  channels = lifeline = NULL;
  parents_token = token;
  set_own_channel(NULL);
}

static struct channel *open_calls(void) {
  lock_process();
  if (!lifeline) introduce_process();
  struct channel *channel = lifeline && !lifeline->broken ? open_channel(CALLS) : NULL;
  unlock_process();
  return channel;
}

// A signal handler that exits runs the host's destructors, whose calls then come in the middle of
// another. Each of those gets a connection for itself.
struct channel *take_channel(void) {
  struct channel *channel = own_channel();
  if (!channel) set_own_channel(channel = open_calls());
  else if (channel->busy) channel = open_calls();
  if (channel) channel->busy = true;
  return channel;
}

void give_back_channel(struct channel *channel) {
  channel->busy = false;
  if (channel != own_channel()) close_channel(channel);
}
