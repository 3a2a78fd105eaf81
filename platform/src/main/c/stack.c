// Takes the stack of each call, but describes it only if this thread has not sent it lately.
#include "stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct stacks {
  struct walks walks;
  word sent[STACK_SLOTS]; // the hash of what cldb has in each slot
  struct script_frame script[MAX_FRAMES];
  struct module module;
  struct stack_header header;
  char text[MAX_STACK_TEXT]; // follows the header, as on the wire
};

static const struct interpreter *const interpreters[] = {&python_interpreter, &java_interpreter};

static bool turned_off;

__attribute__((constructor)) static void read_setting(void) {
  const char *setting = getenv("CLDB_HOST_FRAMES");
  turned_off = setting && strcmp(setting, "off") == 0;
}

void describe_frame(struct description *text, enum frame_kind kind, word number, const char *file,
                    const char *name) {
  size_t room = text->limit - text->end;
  size_t size = 1 + snprintf(text->end, room, "%c%llu%c%s%c%s", kind, (unsigned long long)number, 0,
                             file, 0, name);
  if (size <= room) text->end += size;
  else text->limit = text->end;
}

static word mix(word hash, word value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

static bool holds(const struct module *module, word address) {
  return module->start <= address && address < module->end;
}

// A return address may be the first of the next line, or of the next function: hence the - 1.
static void describe_native(const word *address, const word *end, struct module *module,
                            struct description *text) {
  for (; address < end; address++) {
    if (holds(module, *address - 1) || find_module(*address - 1, module)) {
      describe_frame(text, NATIVE_FRAME, *address - 1 - module->bias, module->path, module->build);
    }
  }
}

// The script's frames take the place of those from the interpreter's first to its last.
static size_t describe(struct stacks *stacks, const struct walk *walk,
                       const struct interpreter *interpreter, size_t script_count) {
  char *directory = working_directory();
  snprintf(stacks->text, MAX_NAME, "%s", directory ? directory : "");
  free(directory);
  struct description text = {strchr(stacks->text, 0) + 1, stacks->text + sizeof stacks->text};
  struct module *module = &stacks->module;
  const word *first = walk->addresses, *end = first + walk->count;
  if (!find_module((uintptr_t)capture_stack, module)) return 0;
  while (first < end && holds(module, *first)) first++;
  const word *inner_end = end, *outer = end;
  if (script_count > 0 && find_module(interpreter->address(), module)) {
    for (inner_end = first; inner_end < end && !holds(module, *inner_end);) inner_end++;
    while (inner_end < end && !holds(module, outer[-1])) outer--;
  }
  describe_native(first, inner_end, module, &text);
  for (size_t i = 0; i < script_count; i++) interpreter->describe(&stacks->script[i], &text);
  describe_native(outer, end, module, &text);
  return text.end - stacks->text;
}

// The header is followed by its text. Both last until the thread's next call.
struct stack_header *capture_stack(struct stacks **memory) {
  static struct stack_header unknown = {.slot = STACK_SLOTS};
  if (turned_off) return &unknown;
  struct stacks *stacks = *memory ? *memory : (*memory = calloc(1, sizeof **memory));
  if (!stacks) return &unknown;

  const struct walk *walk = walk_stack(&stacks->walks);
  const struct interpreter *interpreter = NULL;
  size_t script_count = 0;
  for (size_t i = 0; i < sizeof interpreters / sizeof *interpreters && script_count == 0; i++) {
    interpreter = interpreters[i];
    if (interpreter->address()) script_count = interpreter->sample(stacks->script);
  }

  word hash = mix(1, walk->loads);
  for (size_t i = 0; i < walk->count; i++) hash = mix(hash, walk->addresses[i]);
  for (const struct script_frame *at = stacks->script; at < stacks->script + script_count; at++) {
    hash = mix(mix(mix(hash, at->code), at->position), at->identity);
  }
  uint32_t slot = hash % STACK_SLOTS;
  stacks->header.slot = slot;
  stacks->header.size = stacks->sent[slot] == hash ? 0 : describe(stacks, walk, interpreter, script_count);
  stacks->sent[slot] = hash;
  return &stacks->header;
}
