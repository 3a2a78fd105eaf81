// Moves bytes over a Unix socket. The host's own memory is touched by system calls alone, so that a
// bad pointer comes back as EFAULT instead of a crash, and the frames stay in step after it.
#define _GNU_SOURCE
#include "driver.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

// Most answers come sooner than a sleeping thread wakes.
enum { SPIN_NS = 100000, PAGE = 4096 };

static char folder[sizeof((struct sockaddr_un *)0)->sun_path - sizeof "/socket"];

// Read once, at load: hosts change their environment.
__attribute__((constructor)) static void remember_folder(void) {
  const char *name = getenv("CLDB_SESSION");
  if (name && strlen(name) < sizeof folder) strcpy(folder, name);
}

// A host that has closed its standard output must not print into a socket that took its number.
static int new_socket(void) {
  int first = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (first < 0 || first > STDERR_FILENO) return first;
  int moved = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(first);
  return moved;
}

int socket_open(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
  int descriptor = folder[0] ? new_socket() : -1;
  while (descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
    if (errno == EINTR) continue;
    close(descriptor);
    return -1;
  }
  return descriptor;
}

// Returns how many bytes were left when the memory gave out.
static size_t transfer(struct channel *channel, char *bytes, size_t size, bool outward) {
  while (size > 0 && !channel->broken) {
    ssize_t done = outward ? send(channel->socket, bytes, size, MSG_NOSIGNAL)
                           : recv(channel->socket, bytes, size, 0);
    if (done > 0) {
      bytes += done;
      size -= done;
    } else if (done < 0 && errno == EFAULT) {
      return size;
    } else if (done == 0 || errno != EINTR) {
      channel->broken = true;
    }
  }
  return 0;
}

static bool transfer_guarded(struct channel *channel, char *bytes, size_t size, bool outward) {
  size_t left = transfer(channel, bytes, size, outward);
  if (left == 0) return true;
  char filler[PAGE] = {0};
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

static long long now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void await_request(struct channel *channel, struct request *request) {
  ssize_t early = -1;
  for (long long end = now_ns() + SPIN_NS; !channel->broken && now_ns() < end; sched_yield()) {
    early = recv(channel->socket, request, sizeof *request, MSG_DONTWAIT);
    if (early >= 0) break;
  }
  if (early < 0) early = 0;
  receive_own(channel, (char *)request + early, sizeof *request - early);
}

// Sends the parts, then a word that says whether one was unreadable. `parts` has room for one more.
void send_guarded(struct channel *channel, struct iovec *parts, int count) {
  word unreadable = 0;
  parts[count++] = (struct iovec){&unreadable, sizeof unreadable};
  struct msghdr all = {.msg_iov = parts, .msg_iovlen = count};
  ssize_t result = channel->broken ? 0 : sendmsg(channel->socket, &all, MSG_NOSIGNAL);
  size_t sent = result > 0 ? result : 0;
  for (int i = 0; i < count; i++) {
    size_t skipped = sent < parts[i].iov_len ? sent : parts[i].iov_len;
    sent -= skipped;
    char *rest = (char *)parts[i].iov_base + skipped;
    if (!transfer_guarded(channel, rest, parts[i].iov_len - skipped, true)) unreadable = 1;
  }
}

// Tries one byte of each page through a pipe before it looks at the page.
word measure_guarded(const char *text) {
  int ends[2];
  word length = -1;
  if (pipe2(ends, O_CLOEXEC) != 0) return length;
  char byte;
  for (const char *at = text; write(ends[1], at, 1) == 1 && read(ends[0], &byte, 1) == 1;) {
    size_t room = PAGE - (uintptr_t)at % PAGE, used = strnlen(at, room);
    at += used;
    if (used < room) {
      length = at - text;
      break;
    }
  }
  close(ends[0]);
  close(ends[1]);
  return length;
}
