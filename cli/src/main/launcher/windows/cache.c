// An AOT cache holds for one jar with one modification time, so it cannot be shipped. The first run
// has it made in the background, and leaves a mark that tells later runs not to.
#include "launcher.h"

#include <stdio.h>
#include <stdlib.h>

static const ULONGLONG MONTH_IN_TICKS = 30 * 24 * 3600 * 10000000ULL;

static ULONGLONG ticks(FILETIME time) { return (ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime; }

static const wchar_t *caches(const struct installation *here) {
  const wchar_t *data = _wgetenv(L"LOCALAPPDATA");
  return join(data ? data : here->home, L"\\cldb-aot\\");
}

const wchar_t *cache_file(const struct installation *here, const wchar_t *extension) {
  WIN32_FILE_ATTRIBUTE_DATA jar = {0};
  GetFileAttributesExW(here->jar, GetFileExInfoStandard, &jar);
  ULONGLONG hash = ticks(jar.ftLastWriteTime) ^ jar.nFileSizeLow;
  for (const wchar_t *letter = here->jar; *letter; letter++) hash = 31 * hash + *letter;
  wchar_t name[32];
  swprintf(name, ARRAYSIZE(name), L"%016llx", hash);
  return join(join(caches(here), name), extension);
}

static HANDLE start(const struct installation *here, const wchar_t *argument) {
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION started = {0};
  // Its working directory must be one that nobody wants to remove.
  CreateProcessW(here->launcher, join(L"cldb ", argument), NULL, NULL, FALSE,
                 CREATE_NO_WINDOW | BELOW_NORMAL_PRIORITY_CLASS, NULL, _wgetenv(L"SystemRoot"), &startup, &started);
  return started.hProcess;
}

// Returns NULL while there is none.
const wchar_t *find_cache(const struct installation *here) {
  const wchar_t *cache = cache_file(here, L".aot");
  if (GetFileAttributesW(cache) != INVALID_FILE_ATTRIBUTES) return cache;
  CreateDirectoryW(caches(here), NULL);
  HANDLE mark = CreateFileW(cache_file(here, L".begun"), GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
  if (mark != INVALID_HANDLE_VALUE && CloseHandle(mark)) start(here, MAKE_CACHE);
  return NULL;
}

static void remove_old_caches(const wchar_t *folder) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  WIN32_FIND_DATAW file;
  HANDLE search = FindFirstFileW(join(folder, L"*"), &file);
  for (BOOL more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &file)) {
    const wchar_t *path = join(folder, file.cFileName);
    if (file.cFileName[0] == '.' || ticks(file.ftLastWriteTime) + MONTH_IN_TICKS > ticks(now)) continue;
    SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL); // the JVM makes a cache read-only
    DeleteFileW(path);
  }
}

static BOOL run(const struct installation *here, const wchar_t *step) {
  HANDLE process = start(here, step);
  DWORD code;
  return process && WaitForSingleObject(process, INFINITE) == 0 && GetExitCodeProcess(process, &code) && code == 0;
}

// Without the cache cldb only starts more slowly.
int make_cache(const struct installation *here) {
  const wchar_t *const hosts_options[] = {HOSTS_JAVA_OPTIONS};
  for (size_t i = 0; i < ARRAYSIZE(hosts_options); i++) {
    SetEnvironmentVariableW(join(L"CLDB_WAS_", hosts_options[i]), NULL);
  }
  remove_old_caches(caches(here));
  BOOL trained = run(here, RECORD_RUN) && run(here, WRITE_CACHE) &&
                 MoveFileW(cache_file(here, L".draft"), cache_file(here, L".aot"));
  DeleteFileW(cache_file(here, L".record"));
  DeleteFileW(cache_file(here, L".draft"));
  return !trained;
}
