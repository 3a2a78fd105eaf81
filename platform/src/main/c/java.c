// The frames of a host that is a JVM, through its tool interface. A Throwable would have to be
// allocated, which may deadlock while a binding such as JOCL has pinned an array for its call.
#include "stack.h"

#include <stdio.h>

// An interface points to a table of functions. The specifications of JNI and JVM TI fix the numbers.
enum { GET_ENV = 6, JNI_1_6 = 0x10006, JVMTI_1_0 = 0x30010000 };
enum {
  DEALLOCATE = 47, GET_CLASS_SIGNATURE = 48, GET_SOURCE_FILE_NAME = 50, GET_METHOD_NAME = 64,
  GET_METHOD_DECLARING_CLASS = 65, GET_LINE_NUMBER_TABLE = 70, GET_STACK_TRACE = 104,
  ADD_CAPABILITIES = 142
};
enum { CAN_GET_SOURCE_FILE_NAME = 1 << 11, CAN_GET_LINE_NUMBERS = 1 << 12 };

#define FUNCTION(table, index, ...) ((int32_t (*)(void *, __VA_ARGS__))(*(void *const *const *)(table))[index])
#define TOOL(number, ...) FUNCTION(tool, (number) - 1, __VA_ARGS__)

static int32_t (*created_machines)(void **machines, int32_t room, int32_t *count);
static void *shared_tool;

__attribute__((constructor)) static void find_java(void) {
  created_machines = find_export("JNI_GetCreatedJavaVMs");
}

static word address(void) { return (uintptr_t)created_machines; }

// NULL unless this is a thread of the JVM. Threads that race here each get one, which does no harm.
static void *find_tool(void) {
  void *machine, *thread, *tool = __atomic_load_n(&shared_tool, __ATOMIC_ACQUIRE);
  int32_t count = 0;
  if (created_machines(&machine, 1, &count) != 0 || count == 0) return NULL;
  if (FUNCTION(machine, GET_ENV, void **, int32_t)(machine, &thread, JNI_1_6) != 0) return NULL;
  if (tool) return tool;
  if (FUNCTION(machine, GET_ENV, void **, int32_t)(machine, &tool, JVMTI_1_0) != 0) return NULL;
  uint32_t capabilities[4] = {CAN_GET_SOURCE_FILE_NAME | CAN_GET_LINE_NUMBERS};
  TOOL(ADD_CAPABILITIES, uint32_t *)(tool, capabilities);
  __atomic_store_n(&shared_tool, tool, __ATOMIC_RELEASE);
  return tool;
}

static size_t sample(struct script_frame frames[MAX_FRAMES]) {
  struct { void *method; int64_t location; } found[MAX_FRAMES];
  int32_t count = 0;
  void *tool = find_tool();
  if (!tool) return 0;
  if (TOOL(GET_STACK_TRACE, void *, int32_t, int32_t, void *, int32_t *)(tool, NULL, 0, MAX_FRAMES, found, &count)) return 0;
  for (int32_t i = 0; i < count; i++) frames[i] = (struct script_frame){(uintptr_t)found[i].method, found[i].location, 0};
  return count;
}

static int32_t line_of(void *tool, void *method, int64_t location) {
  struct { int64_t start; int32_t line; } *table;
  int32_t count, line = 0;
  if (TOOL(GET_LINE_NUMBER_TABLE, void *, int32_t *, void *)(tool, method, &count, &table) != 0) return 0;
  int64_t nearest = -1;
  for (int32_t i = 0; i < count; i++) {
    if (table[i].start > location || table[i].start <= nearest) continue;
    nearest = table[i].start;
    line = table[i].line;
  }
  TOOL(DEALLOCATE, void *)(tool, table);
  return line;
}

// The name is the class's signature and then the method's name: Lorg/example/Blur;run
static void describe(const struct script_frame *frame, struct description *text) {
  void *tool = __atomic_load_n(&shared_tool, __ATOMIC_ACQUIRE), *method = pointer_of(frame->code), *type;
  char *signature = NULL, *method_name = NULL, *file = NULL, name[1024];
  if (TOOL(GET_METHOD_DECLARING_CLASS, void *, void **)(tool, method, &type) != 0) return;
  TOOL(GET_CLASS_SIGNATURE, void *, char **, char **)(tool, type, &signature, NULL);
  TOOL(GET_METHOD_NAME, void *, char **, char **, char **)(tool, method, &method_name, NULL, NULL);
  TOOL(GET_SOURCE_FILE_NAME, void *, char **)(tool, type, &file);
  if (signature && method_name) {
    snprintf(name, sizeof name, "%s%s", signature, method_name);
    describe_frame(text, JAVA_FRAME, line_of(tool, method, frame->position), file ? file : "", name);
  }
  TOOL(DEALLOCATE, void *)(tool, signature);
  TOOL(DEALLOCATE, void *)(tool, method_name);
  TOOL(DEALLOCATE, void *)(tool, file);
}

const struct interpreter java_interpreter = {address, sample, describe};
