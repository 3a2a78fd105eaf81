// The entry points that the ICD loader sees. Every OpenCL parameter is an integer or a pointer, so
// a stub needs to know only how many it has, and how it fails when cldb is gone.
#include "driver.h"

#include <string.h>

// Slot, number of parameters, kind of result. cldb.platform.api.Functions has the names.
#define ENTRY_POINTS(X) \
  X(0, 3, STATUS)    X(1, 5, STATUS)    X(2, 5, STATUS)    X(3, 5, STATUS)    X(4, 6, OBJECT) \
  X(5, 5, OBJECT)    X(6, 1, STATUS)    X(7, 1, STATUS)    X(8, 5, STATUS)    X(9, 4, OBJECT) \
  X(10, 1, STATUS)   X(11, 1, STATUS)   X(12, 5, STATUS)   X(13, 4, STATUS)   X(14, 5, OBJECT) \
  X(15, 8, OBJECT)   X(16, 10, OBJECT)  X(17, 1, STATUS)   X(18, 1, STATUS)   X(19, 6, STATUS) \
  X(20, 5, STATUS)   X(21, 5, STATUS)   X(22, 5, OBJECT)   X(23, 1, STATUS)   X(24, 1, STATUS) \
  X(25, 5, STATUS)   X(26, 5, OBJECT)   X(27, 7, OBJECT)   X(28, 1, STATUS)   X(29, 1, STATUS) \
  X(30, 6, STATUS)   X(31, 0, STATUS)   X(32, 5, STATUS)   X(33, 6, STATUS)   X(34, 3, OBJECT) \
  X(35, 4, STATUS)   X(36, 1, STATUS)   X(37, 1, STATUS)   X(38, 4, STATUS)   X(39, 5, STATUS) \
  X(40, 6, STATUS)   X(41, 2, STATUS)   X(42, 5, STATUS)   X(43, 1, STATUS)   X(44, 1, STATUS) \
  X(45, 5, STATUS)   X(46, 1, STATUS)   X(47, 1, STATUS)   X(48, 9, STATUS)   X(49, 9, STATUS) \
  X(50, 9, STATUS)   X(51, 11, STATUS)  X(52, 11, STATUS)  X(53, 9, STATUS)   X(54, 9, STATUS) \
  X(55, 9, STATUS)   X(56, 10, OBJECT)  X(57, 12, OBJECT)  X(58, 6, STATUS)   X(59, 9, STATUS) \
  X(60, 5, STATUS)   X(61, 10, STATUS)  X(62, 2, STATUS)   X(63, 3, STATUS)   X(64, 1, STATUS) \
  X(65, 1, PLAIN)    X(66, 4, OBJECT)   X(67, 6, OBJECT)   X(68, 6, OBJECT)   X(69, 4, OBJECT) \
  X(70, 3, STATUS)   X(71, 5, STATUS)   X(72, 6, STATUS)   X(73, 6, STATUS)   X(74, 5, STATUS) \
  X(75, 7, STATUS)   X(76, 4, OBJECT)   X(77, 5, OBJECT)   X(78, 5, OBJECT)   X(79, 6, STATUS) \
  X(80, 6, STATUS)   X(81, 4, STATUS)   X(82, 5, OBJECT)   X(83, 3, STATUS)  X(84, 2, OBJECT) \
  X(85, 2, STATUS)   X(86, 14, STATUS)  X(87, 14, STATUS)  X(88, 13, STATUS)  X(89, 5, STATUS) \
  X(90, 1, STATUS)   X(91, 1, STATUS)   X(92, 3, OBJECT)   X(93, 5, STATUS)   X(94, 1, STATUS) \
  X(95, 1, STATUS)   X(96, 6, OBJECT)   X(97, 5, OBJECT)  X(98, 9, STATUS)   X(99, 9, OBJECT) \
  X(100, 1, STATUS)  X(101, 6, STATUS)  X(102, 9, STATUS)  X(103, 8, STATUS)  X(104, 7, STATUS) \
  X(105, 4, STATUS)  X(106, 4, STATUS)  X(107, 2, PLAIN)   X(108, 6, OBJECT)  X(109, 7, STATUS) \
  X(110, 4, OBJECT)  X(111, 5, OBJECT)  X(112, 5, OBJECT)  X(113, 6, OBJECT)  X(114, 6, STATUS) \
  X(115, 6, STATUS)  X(116, 8, STATUS)  X(117, 6, STATUS)  X(118, 6, STATUS)  X(119, 6, OBJECT) \
  X(120, 6, STATUS)  X(121, 6, STATUS)  X(122, 4, OBJECT)  X(123, 4, OBJECT)  X(124, 6, OBJECT) \
  X(125, 5, STATUS)  X(126, 4, PLAIN)   X(127, 2, PLAIN)   X(128, 8, STATUS)  X(129, 8, STATUS) \
  X(130, 8, STATUS)  X(131, 8, STATUS)  X(132, 5, STATUS)  X(133, 3, OBJECT)  X(134, 3, STATUS) \
  X(135, 4, STATUS)  X(136, 8, STATUS)  X(137, 2, OBJECT)  X(138, 4, OBJECT)  X(139, 8, STATUS) \
  X(140, 3, STATUS)  X(141, 2, STATUS)  X(142, 8, STATUS)  X(143, 3, STATUS)  X(144, 3, STATUS) \
  X(145, 4, STATUS)  X(146, 6, OBJECT)  X(147, 7, OBJECT)  X(148, 3, STATUS)

// A STATUS is an error code. An OBJECT comes with one behind the last parameter. PLAIN has none.
enum result { STATUS, OBJECT, PLAIN };
enum { OUT_OF_RESOURCES = -5 };

static word call(uint32_t slot, enum result kind, const word *words, size_t count) {
  word result;
  if (forward(slot, words, count, &result)) return result;
  if (kind == OBJECT && words[count - 1]) *(int32_t *)words[count - 1] = OUT_OF_RESOURCES;
  return kind == STATUS ? (word)OUT_OF_RESOURCES : 0;
}

#define WORDS_0(T) IF_EMPTY_##T
#define IF_EMPTY_word void
#define IF_EMPTY_ 0
#define WORDS_1(T) T w0
#define WORDS_2(T) WORDS_1(T), T w1
#define WORDS_3(T) WORDS_2(T), T w2
#define WORDS_4(T) WORDS_3(T), T w3
#define WORDS_5(T) WORDS_4(T), T w4
#define WORDS_6(T) WORDS_5(T), T w5
#define WORDS_7(T) WORDS_6(T), T w6
#define WORDS_8(T) WORDS_7(T), T w7
#define WORDS_9(T) WORDS_8(T), T w8
#define WORDS_10(T) WORDS_9(T), T w9
#define WORDS_11(T) WORDS_10(T), T w10
#define WORDS_12(T) WORDS_11(T), T w11
#define WORDS_13(T) WORDS_12(T), T w12
#define WORDS_14(T) WORDS_13(T), T w13

#define STUB(slot, count, kind) \
  static word stub_##slot(WORDS_##count(word)) { \
    return call(slot, kind, (const word[]){WORDS_##count()}, count); \
  }
ENTRY_POINTS(STUB)

#define SLOT(slot, count, kind) [slot] = (entry_point)stub_##slot,
const entry_point dispatch[SLOTS] = {ENTRY_POINTS(SLOT)};

// An object is the address of a pointer to the dispatch table. These two outlive a fork.
const entry_point *const platform_and_device[2] = {dispatch, dispatch};

#define EXPORTED __attribute__((visibility("default")))

EXPORTED word clIcdGetPlatformIDsKHR(WORDS_3(word)) { return stub_0(WORDS_3()); }

EXPORTED word clGetPlatformInfo(WORDS_5(word)) { return stub_1(WORDS_5()); }

// Answers with the stubs: the exported names could bind to the loader's own functions.
EXPORTED word clGetExtensionFunctionAddress(const char *name) {
  if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (word)stub_0;
  if (name && strcmp(name, "clGetPlatformInfo") == 0) return (word)stub_1;
  return stub_65((word)name);
}
