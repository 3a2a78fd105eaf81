// The frames that pass between the driver and cldb. cldb.platform.wire is the other end.
//
// The driver knows nothing of OpenCL. It sends a call's slot in the dispatch table and its argument
// words, then serves cldb's requests until one of them is RETURN.
#ifndef CLDB_WIRE_H
#define CLDB_WIRE_H

#include <stdint.h>

typedef uint64_t word;

enum { WIRE_VERSION = 1, SLOTS = 149, MAX_WORDS = 14, MAX_ATTACHED = 4096 };

// What a connection is for. The lifeline carries nothing: its end is the end of the process.
enum role { LIFELINE, CALLS, MEMORY, CALLBACKS };

// From the driver. A CALL is followed by its attachments and a word that is 1 if one was unreadable.
enum message_kind { HELLO, CALL, ANSWER, WRITE_FAILED };

struct message {
  uint32_t kind, slot;
  word words[MAX_WORDS];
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
  DIRECTORY  // answers the length of the working directory's name, then the name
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
