// Moves frames and the host's memory. The frames stay in step after a bad pointer.
#include "driver.h"

static bool transfer_guarded(struct channel *channel, char *bytes, size_t size, bool outward) {
  size_t left = transfer(channel, bytes, size, outward);
  if (left == 0) return true;
  char filler[4096] = {0};
  for (size_t step; left > 0 && !channel->broken; left -= step) {
    step = left < sizeof filler ? left : sizeof filler;
    transfer(channel, filler, step, outward);
  }
  return false;
}

void send_own(struct channel *channel, const void *bytes, size_t size) {
  transfer(channel, (char *)bytes, size, true);
}

void receive_own(struct channel *channel, void *bytes, size_t size) {
  transfer(channel, bytes, size, false);
}

bool receive_guarded(struct channel *channel, void *bytes, size_t size) {
  return transfer_guarded(channel, bytes, size, false);
}

void await_request(struct channel *channel, struct request *request) {
  size_t early = receive_without_sleeping(channel, request, sizeof *request);
  receive_own(channel, (char *)request + early, sizeof *request - early);
}

// Sends the parts, then a word that says whether one was unreadable. `parts` has room for one more.
void send_guarded(struct channel *channel, struct part *parts, int count) {
  word unreadable = 0;
  parts[count++] = (struct part){&unreadable, sizeof unreadable};
  size_t sent = channel->broken ? 0 : send_at_once(channel, parts, count);
  for (int i = 0; i < count; i++) {
    size_t skipped = sent < parts[i].size ? sent : parts[i].size;
    sent -= skipped;
    if (!transfer_guarded(channel, (char *)parts[i].bytes + skipped, parts[i].size - skipped, true)) unreadable = 1;
  }
}
