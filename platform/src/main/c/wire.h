// The frames that pass between the driver and cldb. cldb.platform.wire is the other end.
//
// The driver knows nothing of OpenCL. It sends a call's slot in the dispatch table and its argument
// words, then serves cldb's requests until one of them is RETURN.
#ifndef CLDB_WIRE_H
#define CLDB_WIRE_H

#include <stdint.h>

// A word has 64 bits in a 32-bit host too.
typedef uint64_t word;

static inline void *pointer_of(word address) { return (void *)(uintptr_t)address; }

enum { WIRE_VERSION = 3, SLOTS = 150, MAX_WORDS = 14, MAX_ATTACHED = 4096, MAX_PATCH = 16384 };

// What a connection is for. The lifeline carries nothing: its end is the end of the process.
enum role { LIFELINE, CALLS, MEMORY, CALLBACKS };

// From the driver. A CALL is followed by its stack, its attachments, and a word that is 1 if one of
// those was unreadable.
enum message_kind { HELLO, CALL, ANSWER, WRITE_FAILED };

struct message {
  uint32_t kind, slot;
  word words[MAX_WORDS];
};

// Each connection keeps stacks in slots; slot STACK_SLOTS is always empty. Unless `size` is 0, a new
// text for the slot follows. Its fields end in NUL: the working directory, then three for each frame.
//
//   NATIVE_FRAME and the address in the file   the module's path   its build id, or @ and its time in ms
//   PYTHON_FRAME and the line                  the source file     the function
//   JAVA_FRAME and the line                    the source file     the class's signature and the method
enum { STACK_SLOTS = 1024, MAX_STACK_TEXT = 32768 };
enum frame_kind { NATIVE_FRAME = 'N', PYTHON_FRAME = 'P', JAVA_FRAME = 'J' };

struct stack_header {
  uint32_t slot, size;
};

// From cldb.
enum operation {
  RETURN,    // (result)
  READ,      // (address, size): the bytes, then a word that is 1 if they were unreadable
  WRITE,     // (address, size) and the bytes: no answer
  SYNC,      // answers the address of the first WRITE that failed since the last SYNC, or 0
  MEASURE,   // (address): answers the length of the string there, or -1
  ALLOCATE,  // (size, alignment): answers an address, or 0
  FREE,      // (address): no answer
  PRINT,     // (0, size) and the bytes: answers when they have left the host's stdout
  CALL_BACK, // (function, count, four arguments): answers when it has returned
  DIRECTORY, // answers the length of the working directory's name, then the name
  MAP,       // (address, size): answers that address if zeroed pages now lie there, or else 0
  UNMAP,     // (address, size): no answer
  PATCH      // (address, size), old bytes and new ones: stores those that differ, in memory of cldb's own
};

struct request {
  word operation, words[6];
};

// Memory behind a pointer parameter that travels with the call, which saves a round trip. It has
// `unit` bytes, times the low half of parameter `counter - 1` unless `counter` is 0.
struct attachment {
  uint8_t counter, unit;
};

#endif
