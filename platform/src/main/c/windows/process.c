// Threads and the C library on Windows. The driver uses msvcrt.dll, which every Windows has.
#include "../driver.h"

#include <direct.h>
#include <malloc.h>
#include <stdlib.h>
#include <windows.h>

static DWORD channel_slot;
static SRWLOCK lock = SRWLOCK_INIT;

// The library is pinned, since its threads and the host's handles outlast a FreeLibrary.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *unused) {
  (void)unused;
  if (reason == DLL_PROCESS_ATTACH) {
    channel_slot = TlsAlloc();
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (void *)self, &self);
  } else if (reason == DLL_THREAD_DETACH && own_channel()) {
    close_channel(own_channel());
    set_own_channel(NULL);
  }
  return channel_slot != TLS_OUT_OF_INDEXES;
}

void lock_process(void) { AcquireSRWLockExclusive(&lock); }

void unlock_process(void) { ReleaseSRWLockExclusive(&lock); }

struct channel *own_channel(void) { return TlsGetValue(channel_slot); }

void set_own_channel(struct channel *channel) { TlsSetValue(channel_slot, channel); }

static DWORD WINAPI service(void *channel) {
  set_own_channel(channel);
  serve(channel);
  return 0;
}

bool start_service_thread(struct channel *channel) {
  HANDLE thread = CreateThread(NULL, 0, service, channel, 0, NULL);
  return thread && CloseHandle(thread);
}

word process_id(void) { return GetCurrentProcessId(); }

word thread_id(void) { return GetCurrentThreadId(); }

word clock_ticks(void) {
  LARGE_INTEGER now;
  QueryPerformanceCounter(&now);
  return now.QuadPart;
}

void *allocate_aligned(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }

void free_aligned(void *memory) { _aligned_free(memory); }

void *map_pages(void *address, size_t size) {
  return VirtualAlloc(address, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_pages(void *address, size_t size) {
  (void)size;
  VirtualFree(address, 0, MEM_RELEASE);
}

// Visual Studio's C library has a stdout of its own. One that is linked statically is out of reach.
void flush_hosts_output(void) {
  static const wchar_t *const libraries[] = {L"ucrtbase.dll", L"ucrtbased.dll"};
  for (size_t i = 0; i < ARRAYSIZE(libraries); i++) {
    HMODULE library = GetModuleHandleW(libraries[i]);
    if (!library) continue;
    void *(*stream)(unsigned) = (void *)GetProcAddress(library, "__acrt_iob_func");
    int (*flush)(void *) = (void *)GetProcAddress(library, "fflush");
    if (stream && flush) flush(stream(1));
  }
}

char *working_directory(void) {
  wchar_t *wide = _wgetcwd(NULL, 0);
  int size = wide ? WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL) : 0;
  char *name = size ? malloc(size) : NULL;
  if (name) WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, size, NULL, NULL);
  free(wide);
  return name;
}
