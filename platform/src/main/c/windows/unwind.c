// Native frames on Windows. The system walks the stack; an address is given from its module's start.
#include "../stack.h"

#include <stdio.h>
#include <windows.h>
#include <psapi.h>

enum { MAX_MODULES = 1024, TICKS_PER_MS = 10000 };
static const long long MS_FROM_1601_TO_1970 = 11644473600000;

const struct walk *walk_stack(struct walks *walks) {
  void *addresses[MAX_FRAMES];
  struct walk *walk = &walks->kept[0];
  walk->count = RtlCaptureStackBackTrace(0, MAX_FRAMES, addresses, NULL);
  for (size_t i = 0; i < walk->count; i++) walk->addresses[i] = (uintptr_t)addresses[i];
  return walk;
}

bool find_module(word address, struct module *module) {
  HMODULE found;
  MODULEINFO info;
  wchar_t path[MAX_NAME / 3];
  DWORD how = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  if (!address || !GetModuleHandleExW(how, pointer_of(address), &found) ||
      !K32GetModuleInformation(GetCurrentProcess(), found, &info, sizeof info) ||
      !GetModuleFileNameW(found, path, ARRAYSIZE(path))) {
    return false;
  }
  word start = (uintptr_t)found;
  *module = (struct module){.start = start, .end = start + info.SizeOfImage, .bias = start};
  WideCharToMultiByte(CP_UTF8, 0, path, -1, module->path, MAX_NAME, NULL, NULL);
  WIN32_FILE_ATTRIBUTE_DATA file;
  if (GetFileAttributesExW(path, GetFileExInfoStandard, &file)) {
    long long ticks = (long long)file.ftLastWriteTime.dwHighDateTime << 32 | file.ftLastWriteTime.dwLowDateTime;
    sprintf(module->build, "@%lld", ticks / TICKS_PER_MS - MS_FROM_1601_TO_1970);
  }
  return true;
}

// The interpreters' interfaces are known for 64 bits only.
void *find_export(const char *name) {
  HMODULE modules[MAX_MODULES];
  DWORD size;
  if (sizeof(void *) < 8 || !K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size)) return NULL;
  for (size_t i = 0; i < MAX_MODULES && i < size / sizeof *modules; i++) {
    void *address = (void *)GetProcAddress(modules[i], name);
    if (address) return address;
  }
  return NULL;
}
