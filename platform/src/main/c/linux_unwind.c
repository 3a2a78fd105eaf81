// Native frames on Linux. The unwinder of C++ exceptions walks the stack, which takes about as long
// as the rest of a call. So a walk is kept, and used again while its return addresses are in place.
#include "linux_glibc.h"

#include "stack.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

_Static_assert(MAX_NAME >= PATH_MAX, "realpath fills a module's path");

// A frame that lies further off is on another stack, which may be gone by the next call.
enum { MAX_HEIGHT = 8 << 20 };

static int count_loads(struct dl_phdr_info *info, size_t size, void *loads) {
  (void)size;
  *(word *)loads = info->dlpi_adds + info->dlpi_subs;
  return 1;
}

// A walk cannot be used again unless each return address lies just below its frame, as on x86.
static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
  struct walk *walk = argument;
  int interrupted = 0;
  word address = _Unwind_GetIPInfo(context, &interrupted);
  word place = _Unwind_GetCFA(context) - sizeof(void *);
  if (!address) return _URC_END_OF_STACK;
  if (walk->count == 0 && place < walk->base) return _URC_NO_REASON; // walk_stack itself
  if (interrupted || place - walk->base > MAX_HEIGHT || *(uintptr_t *)place != address) walk->base = 0;
  walk->heights[walk->count] = place - walk->base;
  walk->addresses[walk->count++] = address + (interrupted != 0);
  return walk->count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// From the inside out: each address that matches shows that the next frame is there to be read.
static bool still_stands(const struct walk *walk) {
  for (size_t i = 0; i < walk->count; i++) {
    if (*(uintptr_t *)(walk->base + walk->heights[i]) != walk->addresses[i]) return false;
  }
  return true;
}

const struct walk *walk_stack(struct walks *walks) {
  word loads = 0, base = (word)__builtin_frame_address(0);
  dl_iterate_phdr(count_loads, &loads);
  for (size_t i = 0; i < KEPT_WALKS && i < walks->made; i++) {
    const struct walk *walk = &walks->kept[i];
    if (walk->base == base && walk->loads == loads && still_stands(walk)) return walk;
  }
  struct walk *walk = &walks->kept[walks->made++ % KEPT_WALKS];
  walk->base = base;
  walk->loads = loads;
  walk->count = 0;
  _Unwind_Backtrace(add_frame, walk);
  return walk;
}

static void read_build_id(const char *notes, size_t size, size_t alignment, struct module *module) {
  for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
    const ElfW(Nhdr) *note = (const void *)(notes + at);
    size_t start = (at + sizeof *note + note->n_namesz + alignment - 1) & -alignment;
    at = (start + note->n_descsz + alignment - 1) & -alignment;
    if (at > size || note->n_type != NT_GNU_BUILD_ID || note->n_namesz != sizeof "GNU") continue;
    for (size_t i = 0; i < note->n_descsz && 2 * note->n_descsz < sizeof module->build; i++) {
      sprintf(module->build + 2 * i, "%02x", (unsigned char)notes[start + i]);
    }
  }
}

struct search {
  word address;
  struct module *module;
};

static int try_module(struct dl_phdr_info *info, size_t size, void *argument) {
  (void)size;
  const struct search *search = argument;
  const ElfW(Phdr) *first = info->dlpi_phdr, *last = first + info->dlpi_phnum;
  word start = -1, end = 0;
  for (const ElfW(Phdr) *part = first; part < last; part++) {
    word at = info->dlpi_addr + part->p_vaddr;
    if (part->p_type == PT_LOAD && at < start) start = at;
    if (part->p_type == PT_LOAD && at + part->p_memsz > end) end = at + part->p_memsz;
  }
  if (search->address < start || search->address >= end) return 0;

  struct module *module = search->module;
  *module = (struct module){.start = start, .end = end, .bias = info->dlpi_addr};
  const char *name = info->dlpi_name[0] ? info->dlpi_name : "/proc/self/exe";
  if (!realpath(name, module->path) && readlink(name, module->path, MAX_NAME - 1) < 0) {
    snprintf(module->path, MAX_NAME, "%s", name);
  }
  for (const ElfW(Phdr) *part = first; part < last; part++) {
    if (part->p_type != PT_NOTE) continue;
    read_build_id((char *)(info->dlpi_addr + part->p_vaddr), part->p_memsz, part->p_align == 8 ? 8 : 4, module);
  }
  struct stat file; // glibc has had stat() as a function only since 2.33
  if (!module->build[0] && syscall(SYS_newfstatat, AT_FDCWD, name, &file, 0) == 0) {
    sprintf(module->build, "@%lld", file.st_mtim.tv_sec * 1000LL + file.st_mtim.tv_nsec / 1000000);
  }
  return 1;
}

bool find_module(word address, struct module *module) {
  return dl_iterate_phdr(try_module, &(struct search){address, module});
}

void *find_export(const char *name) {
  void *address = dlsym(RTLD_DEFAULT, name);
  if (!address) dlerror(); // or the host would find this failure there
  return address;
}
