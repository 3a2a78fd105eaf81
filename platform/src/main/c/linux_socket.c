// Moves bytes over a Unix socket. The host's own memory is touched by system calls alone, so that a
// bad pointer comes back as EFAULT instead of a crash.
#define _GNU_SOURCE
#include "driver.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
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

bool connect_channel(struct channel *channel) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
  int descriptor = folder[0] ? new_socket() : -1;
  while (descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
    if (errno == EINTR) continue;
    close(descriptor);
    return false;
  }
  channel->connection = descriptor;
  return descriptor >= 0;
}

void disconnect_channel(struct channel *channel) { close(channel->connection); }

size_t transfer(struct channel *channel, char *bytes, size_t size, bool outward) {
  while (size > 0 && !channel->broken) {
    ssize_t done = outward ? send(channel->connection, bytes, size, MSG_NOSIGNAL)
                           : recv(channel->connection, bytes, size, 0);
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

size_t receive_without_sleeping(struct channel *channel, void *bytes, size_t size) {
  for (word end = clock_ticks() + SPIN_NS; !channel->broken && clock_ticks() < end; sched_yield()) {
    ssize_t received = recv(channel->connection, bytes, size, MSG_DONTWAIT);
    if (received >= 0) return received;
  }
  return 0;
}

_Static_assert(sizeof(struct part) == sizeof(struct iovec) && offsetof(struct iovec, iov_base) == 0, "parts are iovecs");

size_t send_at_once(struct channel *channel, const struct part *parts, int count) {
  struct msghdr all = {.msg_iov = (struct iovec *)parts, .msg_iovlen = count};
  ssize_t sent = sendmsg(channel->connection, &all, MSG_NOSIGNAL);
  return sent > 0 ? sent : 0;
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
