// Forwards a call to cldb, and does what cldb asks for in return.
#include "driver.h"
#include "stack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void tell(struct channel *channel, enum message_kind kind, word value) {
  struct message message = {.kind = kind, .words = {value}};
  send_own(channel, &message, sizeof message);
}

// Goes through stdio, so that a kernel's output keeps its place among the host's own.
static void print(struct channel *channel, size_t size) {
  char text[4096];
  flush_hosts_output();
  for (size_t step; size > 0; size -= step) {
    step = size < sizeof text ? size : sizeof text;
    receive_own(channel, text, step);
    if (channel->broken) return;
    fwrite(text, 1, step, stdout);
  }
  fflush(stdout);
}

static void call_back(void *function, word count, const word *w) {
  typedef uintptr_t u;
  if (count == 2) ((void(API *)(u, u))function)(w[0], w[1]);
  if (count == 3) ((void(API *)(u, u, u))function)(w[0], w[1], w[2]);
  if (count == 4) ((void(API *)(u, u, u, u))function)(w[0], w[1], w[2], w[3]);
}

static void send_directory(struct channel *channel) {
  char *name = working_directory();
  size_t length = name ? strlen(name) : 0;
  tell(channel, ANSWER, length);
  send_own(channel, name, length);
  free(name);
}

// Another thread of the host's may be writing the bytes between. The room is not on the stack of
// every call, which may be small.
__attribute__((noinline)) static void patch(struct channel *channel, char *bytes, size_t size) {
  char before[MAX_PATCH], after[MAX_PATCH];
  if (size > MAX_PATCH) channel->broken = true;
  receive_own(channel, before, size);
  receive_own(channel, after, size);
  for (size_t i = 0; i < size && !channel->broken; i++) {
    if (before[i] != after[i]) bytes[i] = after[i];
  }
}

static word take_failed_write(struct channel *channel) {
  word address = channel->failed_write;
  channel->failed_write = 0;
  return address;
}

// Returns the result of the call in progress. A service thread has none, and stays to the end.
word serve(struct channel *channel) {
  for (;;) {
    struct request request;
    await_request(channel, &request);
    if (channel->broken) return 0;
    const word *w = request.words;
    void *address = pointer_of(w[0]);
    switch (request.operation) {
    case RETURN:
      if (!channel->failed_write) return w[0];
      tell(channel, WRITE_FAILED, take_failed_write(channel));
      break;
    case READ:
      send_guarded(channel, (struct part[2]){{address, w[1]}}, 1);
      break;
    case WRITE:
      if (!receive_guarded(channel, address, w[1]) && !channel->failed_write) channel->failed_write = w[0];
      break;
    case SYNC:
      tell(channel, ANSWER, take_failed_write(channel));
      break;
    case MEASURE:
      tell(channel, ANSWER, measure_guarded(address));
      break;
    case ALLOCATE:
      tell(channel, ANSWER, w[0] == (size_t)w[0] ? (uintptr_t)allocate_aligned(w[0], w[1]) : 0);
      break;
    case FREE:
      free_aligned(address);
      break;
    case PRINT:
      print(channel, w[1]);
      tell(channel, ANSWER, 0);
      break;
    case CALL_BACK: {
      word outer = take_failed_write(channel); // the callback's own calls must not be blamed for it
      channel->busy = false;
      call_back(address, w[1], w + 2);
      channel->busy = true;
      channel->failed_write = outer;
      tell(channel, ANSWER, 0);
      break;
    }
    case DIRECTORY:
      send_directory(channel);
      break;
    case MAP:
      tell(channel, ANSWER, (uintptr_t)map_pages(address, w[1]));
      break;
    case UNMAP:
      unmap_pages(address, w[1]);
      break;
    case PATCH:
      patch(channel, address, w[1]);
      break;
    default:
      channel->broken = true;
    }
  }
}

static void send_call(struct channel *channel, uint32_t slot, const word *words, size_t count) {
  struct message message = {.kind = CALL, .slot = slot};
  memcpy(message.words, words, count * sizeof *words);
  struct stack_header *stack = capture_stack(&channel->stacks);
  struct part parts[MAX_WORDS + 3] = {{&message, sizeof message}, {stack, sizeof *stack + stack->size}};
  int used = 2;
  for (size_t i = 0; i < count; i++) {
    struct attachment rule = attachments[slot][i];
    word size = (word)rule.unit * (rule.counter ? (uint32_t)message.words[rule.counter - 1] : 1);
    if (words[i] && size > 0 && size <= MAX_ATTACHED) parts[used++] = (struct part){pointer_of(words[i]), size};
  }
  send_guarded(channel, parts, used);
}

// Returns false when cldb cannot be reached, and says so the first time.
bool forward(uint32_t slot, const word *words, size_t count, word *result) {
  static bool told;
  int hosts_errno = errno;
  struct channel *channel = take_channel();
  if (channel) {
    send_call(channel, slot, words, count);
    *result = serve(channel);
  }
  bool reached = channel && !channel->broken;
  if (channel) give_back_channel(channel);
  if (!reached && !__atomic_exchange_n(&told, true, __ATOMIC_RELAXED)) {
    fputs("cldb: this program has lost its connection to cldb, so its OpenCL calls fail with "
          "CL_OUT_OF_RESOURCES\n", stderr);
  }
  errno = hosts_errno;
  return reached;
}
