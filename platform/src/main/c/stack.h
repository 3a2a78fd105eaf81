// Finds out who made a call. stack.c puts the answer together, from the system's part
// and from an interpreter that is already in the process: python.c and java.c.
#ifndef CLDB_STACK_H
#define CLDB_STACK_H

#include "system.h"

// The innermost frames that are kept: so many native ones, and so many of an interpreter.
enum { MAX_FRAMES = 100, MAX_NAME = 4096 };

// stack.c. A thread's `struct stacks` is made at its first call, and is freed with `free`.
struct stacks;
struct stack_header *capture_stack(struct stacks **stacks);

// The text after a stack_header. What does not fit is left out.
struct description {
  char *end, *limit;
};
void describe_frame(struct description *text, enum frame_kind kind, word number, const char *file,
                    const char *name);

// linux_unwind.c and windows/unwind.c: all that depends on the system.
struct module {
  word start, end; // its addresses in the process
  word bias;       // what the loader added to the addresses in its file
  char path[MAX_NAME];
  char build[80]; // tells this file from a later one of the same name
};

// Where an earlier walk found its return addresses: so many bytes above `base`.
struct walk {
  word base, loads;
  size_t count;
  word addresses[MAX_FRAMES];
  uint32_t heights[MAX_FRAMES];
};

enum { KEPT_WALKS = 64 };

struct walks {
  size_t made;
  struct walk kept[KEPT_WALKS];
};

// The calling thread's return addresses, innermost first. `loads` changes with the set of modules.
const struct walk *walk_stack(struct walks *walks);
bool find_module(word address, struct module *module);
void *find_export(const char *name);

// A frame of an interpreter. Frames whose words are all the same have the same description.
struct script_frame {
  word code, position, identity;
};

// Neither function takes a lock of the interpreter's, or runs any of the host's code.
struct interpreter {
  word (*address)(void); // one in its module, or 0 if it is not in the process
  size_t (*sample)(struct script_frame frames[MAX_FRAMES]);
  void (*describe)(const struct script_frame *frame, struct description *text);
};
extern const struct interpreter python_interpreter, java_interpreter;

#endif
