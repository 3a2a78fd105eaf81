// The entry points. Every OpenCL parameter is an integer or a pointer, so a stub needs to know only
// how many it has, and how it fails when cldb is gone. The same library serves as a driver below an
// ICD loader, as a layer inside one, and on Windows in place of one.
#include "driver.h"

#include <string.h>

// A STATUS is an error code. An OBJECT comes with one behind the last parameter. PLAIN has none.
enum result { STATUS, OBJECT, PLAIN };
enum { OUT_OF_RESOURCES = -5, INVALID_VALUE = -30, INVALID_OPERATION = -59 };
enum { GET_PLATFORMS = 0, GET_PLATFORM_INFO = 1, GET_FUNCTION = 65 };

// A loader asks for these two by name, also before there is a connection.
static entry_point known_function(const char *name) {
  if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return dispatch[GET_PLATFORMS];
  if (name && strcmp(name, "clGetPlatformInfo") == 0) return dispatch[GET_PLATFORM_INFO];
  return NULL;
}

__attribute__((noinline)) static uintptr_t call(uint32_t slot, size_t count, size_t wide, enum result kind,
                                                const uintptr_t *passed) {
  word words[MAX_WORDS] = {0}, result;
  for (size_t i = 0; i < count; i++) {
    words[i] = *passed++;
    if (sizeof *passed < sizeof(word) && i + 1 == wide) words[i] |= (word)*passed++ << 32;
  }
  entry_point known = slot == GET_FUNCTION ? known_function(pointer_of(words[0])) : NULL;
  if (known) return (uintptr_t)known;
  if (forward(slot, words, count, &result)) return result;
  if (kind == OBJECT && words[count - 1]) *(int32_t *)pointer_of(words[count - 1]) = OUT_OF_RESOURCES;
  return kind == STATUS ? (uintptr_t)OUT_OF_RESOURCES : 0;
}

#define WORDS_0(T) IF_EMPTY_##T
#define IF_EMPTY_uintptr_t void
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

// A 32-bit host passes a 64-bit parameter as two words.
#if UINTPTR_MAX == UINT32_MAX
#define ONE_MORE(T) , T last
#else
#define ONE_MORE(T)
#endif
#define WIDE_0(T)
#define WIDE_2 ONE_MORE
#define WIDE_3 ONE_MORE
#define WIDE_4 ONE_MORE
#define WIDE_5 ONE_MORE

#define STUB(name, slot, count, wide, kind) \
  uintptr_t API name(WORDS_##count(uintptr_t) WIDE_##wide(uintptr_t)) { \
    return call(slot, count, wide, kind, (const uintptr_t[]){WORDS_##count() WIDE_##wide()}); \
  }

// The table has stubs of its own: exported names could bind to the loader's functions.
#define X(slot, name, count, wide, kind) static STUB(stub_##slot, slot, count, wide, kind)
#include "entry_points.h"
#undef X

// Newer loaders call slots of newer versions without asking for the version. Six parameters are
// a guess, which matters only where the callee pops them.
#define UNUSED_WORD __attribute__((unused)) uintptr_t
static uintptr_t API refuse(WORDS_6(UNUSED_WORD)) { return (uintptr_t)INVALID_OPERATION; }

const entry_point dispatch[SLOTS + SPARE_SLOTS] = {
#define X(slot, name, count, wide, kind) [slot] = (entry_point)stub_##slot,
#include "entry_points.h"
#undef X
    [SLOTS... SLOTS + SPARE_SLOTS - 1] = (entry_point)refuse};

// An object is the address of a pointer to the dispatch table. These two outlive a fork.
const entry_point *const platform_and_device[2] = {dispatch, dispatch};

EXPORTED STUB(clIcdGetPlatformIDsKHR, GET_PLATFORMS, 3, 0, STATUS)

#if REPLACES_LOADER
#define X(slot, name, count, wide, kind) EXPORTED STUB(name, slot, count, wide, kind)
#include "entry_points.h"
#else
EXPORTED STUB(clGetPlatformInfo, GET_PLATFORM_INFO, 5, 0, STATUS)
EXPORTED STUB(clGetExtensionFunctionAddress, GET_FUNCTION, 1, 0, PLAIN)
#endif

// As a layer the driver takes every call and passes none on, which hides the other platforms.
enum { LAYER_API_VERSION = 0x4240, LAYER_API_1_0 = 100 };

EXPORTED int32_t API clGetLayerInfo(uint32_t name, size_t room, uint32_t *value, size_t *size) {
  if (name != LAYER_API_VERSION || (value && room < sizeof *value)) return INVALID_VALUE;
  if (value) *value = LAYER_API_1_0;
  if (size) *size = sizeof *value;
  return 0;
}

EXPORTED int32_t API clInitLayer(uint32_t wanted, const void *below, uint32_t *count, const entry_point **table) {
  if (!below || !count || !table) return INVALID_VALUE;
  *count = wanted < SLOTS + SPARE_SLOTS ? wanted : SLOTS + SPARE_SLOTS;
  *table = dispatch;
  return 0;
}

EXPORTED int32_t API clInitLayerWithProperties(uint32_t wanted, const void *below, uint32_t *count,
                                               const entry_point **table, const void *properties) {
  (void)properties;
  return clInitLayer(wanted, below, count, table);
}
