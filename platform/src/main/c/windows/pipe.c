// Moves bytes over a named pipe, whose name is in the file "socket" of the session's folder.
#include "../driver.h"

#include <string.h>
#include <wchar.h>
#include <windows.h>

// The system copies a whole write into memory of its own, so large ones go in pieces.
enum { MAX_PIECE = 1 << 20, MAX_GATHERED = 16384, BUSY_PATIENCE_MS = 1000 };

static char pipe_name[128];

// Read once, at load: hosts change their environment.
__attribute__((constructor)) static void remember_pipe(void) {
  static const wchar_t file_name[] = L"\\socket";
  wchar_t path[2 * MAX_PATH];
  DWORD room = ARRAYSIZE(path) - ARRAYSIZE(file_name), length = GetEnvironmentVariableW(L"CLDB_SESSION", path, room);
  if (length == 0 || length >= room) return;
  HANDLE file = CreateFileW(wcscat(path, file_name), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) return;
  ReadFile(file, pipe_name, sizeof pipe_name - 1, &length, NULL);
  CloseHandle(file);
}

bool connect_channel(struct channel *channel) {
  while (pipe_name[0]) {
    HANDLE pipe = CreateFileA(pipe_name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                              SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, NULL);
    channel->connection = (intptr_t)pipe;
    if (pipe != INVALID_HANDLE_VALUE) return true;
    if (GetLastError() != ERROR_PIPE_BUSY) break;
    WaitNamedPipeA(pipe_name, BUSY_PATIENCE_MS);
  }
  return false;
}

void disconnect_channel(struct channel *channel) { CloseHandle((HANDLE)channel->connection); }

// A pipe may have given up its bytes by the time it finds the memory bad, so that is tried first.
size_t transfer(struct channel *channel, char *bytes, size_t size, bool outward) {
  HANDLE pipe = (HANDLE)channel->connection;
  while (size > 0 && !channel->broken) {
    DWORD piece = size < MAX_PIECE ? size : MAX_PIECE, done = 0;
    if (outward ? IsBadReadPtr(bytes, piece) : IsBadWritePtr(bytes, piece)) return size;
    if (!(outward ? WriteFile(pipe, bytes, piece, &done, NULL) : ReadFile(pipe, bytes, piece, &done, NULL))) {
      channel->broken = true;
    }
    bytes += done;
    size -= done;
  }
  return 0;
}

size_t send_at_once(struct channel *channel, const struct part *parts, int count) {
  char gathered[MAX_GATHERED];
  size_t size = 0;
  for (const struct part *part = parts; part < parts + count; part++) {
    if (part->size > sizeof gathered - size || IsBadReadPtr(part->bytes, part->size)) break;
    memcpy(gathered + size, part->bytes, part->size);
    size += part->size;
  }
  send_own(channel, gathered, size);
  return size;
}

size_t receive_without_sleeping(struct channel *channel, void *bytes, size_t size) {
  (void)channel, (void)bytes, (void)size;
  return 0;
}

word measure_guarded(const char *text) { return IsBadStringPtrA(text, (UINT_PTR)-1) ? (word)-1 : strlen(text); }
