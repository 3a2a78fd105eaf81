// Gives each host thread a connection of its own, and each process two service threads: one that
// reads and writes memory while the host sleeps, and one for callbacks, which may block.
#define _GNU_SOURCE
#include "driver.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

struct attachment attachments[SLOTS][MAX_WORDS];

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t own_channel;

// The lock guards all that follows it. A token tells processes apart where ids are reused.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct channel *channels, *lifeline;
static word token, parents_token;

static struct channel *open_channel(enum role role) {
  struct channel *channel = calloc(1, sizeof *channel);
  if (!channel || (channel->socket = socket_open()) < 0) {
    free(channel);
    return NULL;
  }
  channel->next = channels;
  channels = channel;
  struct message hello = {.kind = HELLO, .slot = WIRE_VERSION,
                          .words = {role, token, parents_token, getpid(), syscall(SYS_gettid),
                                    (word)dispatch, (word)platform_and_device}};
  send_own(channel, &hello, sizeof hello);
  return channel;
}

static void close_channel(void *argument) {
  struct channel *channel = argument;
  pthread_mutex_lock(&lock);
  struct channel **link = &channels;
  while (*link && *link != channel) link = &(*link)->next;
  if (*link) { // not so in the child of a callback that forked
    *link = channel->next;
    close(channel->socket);
  }
  pthread_mutex_unlock(&lock);
  free(channel->stacks);
  free(channel);
}

static void *service(void *channel) {
  pthread_setname_np(pthread_self(), "cldb-driver");
  pthread_setspecific(own_channel, channel);
  serve(channel);
  return NULL;
}

// The host's signals are not for these threads, but for those that their own work raises: a
// callback may crash, and a kernel may print into a pipe that nobody reads.
static bool start_service(enum role role) {
  struct channel *channel = open_channel(role);
  sigset_t blocked, before;
  sigfillset(&blocked);
  const int own[] = {SIGPIPE, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  for (size_t i = 0; i < sizeof own / sizeof *own; i++) sigdelset(&blocked, own[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  pthread_t thread;
  bool started = channel && pthread_create(&thread, NULL, service, channel) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (started) pthread_detach(thread);
  return started;
}

static void introduce_process(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  token = (word)getpid() << 40 ^ (word)now.tv_sec << 30 ^ now.tv_nsec;
  lifeline = open_channel(LIFELINE);
  if (!lifeline) return;
  receive_own(lifeline, attachments, sizeof attachments);
  if (!lifeline->broken && !(start_service(MEMORY) && start_service(CALLBACKS))) lifeline->broken = true;
}

static void before_fork(void) { pthread_mutex_lock(&lock); }

static void after_fork_in_parent(void) { pthread_mutex_unlock(&lock); }

// The child lets go of its parent's sockets, and introduces itself if it ever makes a call.
static void after_fork_in_child(void) {
  for (struct channel *channel = channels; channel; channel = channel->next) {
    close(channel->socket);
    channel->broken = true;
  }
  channels = lifeline = NULL;
  parents_token = token;
  pthread_setspecific(own_channel, NULL);
  pthread_mutex_unlock(&lock);
}

static void set_up(void) {
  pthread_key_create(&own_channel, close_channel);
  pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

static struct channel *open_calls(void) {
  pthread_mutex_lock(&lock);
  if (!lifeline) introduce_process();
  struct channel *channel = lifeline && !lifeline->broken ? open_channel(CALLS) : NULL;
  pthread_mutex_unlock(&lock);
  return channel;
}

// A signal handler that exits runs the host's destructors, whose calls then come in the middle of
// another. Each of those gets a connection for itself.
struct channel *take_channel(void) {
  pthread_once(&once, set_up);
  struct channel *channel = pthread_getspecific(own_channel);
  if (!channel) pthread_setspecific(own_channel, channel = open_calls());
  else if (channel->busy) channel = open_calls();
  if (channel) channel->busy = true;
  return channel;
}

void give_back_channel(struct channel *channel) {
  channel->busy = false;
  if (channel != pthread_getspecific(own_channel)) close_channel(channel);
}
