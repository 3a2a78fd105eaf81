// The frames of CPython. Waiting for the GIL could deadlock, and is not needed: a thread's own
// frames stand still during its call. So this reads them in place, as faulthandler does, and uses
// only functions of the interpreter that neither allocate nor count references.
#include "stack.h"

#include <stdio.h>
#include <string.h>

enum { NONE = -1 };

// The offsets that the interpreter cannot be asked for, in its 64-bit builds.
static const struct layout {
  int first_minor, last_minor;
  int frames;   // in the thread's state
  int current;  // in what that points to, unless it is the frame already
  int code, previous, instruction; // in a frame
} layouts[] = {
    {6, 10, 24, NONE, 32, 24, NONE},
    {11, 11, 56, 8, 32, 48, 56},
    {12, 12, 56, 0, 0, 8, NONE},
    {13, 15, 72, NONE, 0, 8, NONE},
};

static struct {
  const struct layout *layout;
  int (*is_initialized)(void);
  char *(*thread_state)(void);
  int (*line_of_frame)(void *frame);
  int (*offset_of_frame)(void *frame);
  int (*locate)(void *code, int offset, int *line, int *column, int *end_line, int *end_column);
  intptr_t (*hash)(void *text);
  intptr_t (*length)(void *text);
  uint32_t (*character)(void *text, intptr_t index);
  char *code_type;
  size_t type_at, file_at, name_at, instructions_at;
} python;

static char *field(const void *object, size_t offset) { return *(char **)((char *)object + offset); }

struct member {
  const char *name;
  int type;
  intptr_t offset;
  int flags;
  const char *doc;
};

static size_t offset_of(const struct member *members, const char *name) {
  while (members->name && strcmp(members->name, name) != 0) members++;
  return members->name ? members->offset : 0;
}

// Fields of a type, counted from its `ob_type`, which lies further on in a build without the GIL.
enum { BASIC_SIZE = 24, MEMBERS = 232 };

__attribute__((constructor)) static void find_python(void) {
  const char *(*version)(void) = find_export("Py_GetVersion");
  char *type_type = find_export("PyType_Type");
  python.code_type = find_export("PyCode_Type");
  int minor;
  if (sizeof(void *) != 8 || !version || !type_type || !python.code_type) return;
  if (sscanf(version(), "3.%d", &minor) != 1) return;
  const struct layout *layout = NULL;
  for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
    if (layouts[i].first_minor <= minor && minor <= layouts[i].last_minor) layout = &layouts[i];
  }
  python.type_at = field(type_type, 8) == type_type ? 8 : 24;
  if (!layout || field(type_type, python.type_at) != type_type) return;
  if (python.type_at != 8 && minor < 13) return; // built to trace references, with other frames

  const struct member *members = (void *)field(python.code_type, python.type_at + MEMBERS);
  python.file_at = offset_of(members, "co_filename");
  python.name_at = offset_of(members, minor >= 11 ? "co_qualname" : "co_name");
  python.instructions_at = (size_t)field(python.code_type, python.type_at + BASIC_SIZE);
  if (minor <= 10) python.line_of_frame = find_export("PyFrame_GetLineNumber");
  if (minor >= 11) python.locate = find_export("PyCode_Addr2Location");
  if (minor >= 12) python.offset_of_frame = find_export("PyUnstable_InterpreterFrame_GetLasti");
  if (minor <= 10 ? !python.line_of_frame : !python.locate || (minor >= 12 && !python.offset_of_frame)) return;
  if ((python.is_initialized = find_export("Py_IsInitialized")) &&
      (python.thread_state = find_export("PyGILState_GetThisThreadState")) &&
      (python.hash = find_export("PyObject_Hash")) &&
      (python.length = find_export("PyUnicode_GetLength")) &&
      (python.character = find_export("PyUnicode_ReadChar")) && python.file_at && python.name_at) {
    python.layout = layout;
  }
}

static word address(void) { return python.layout ? (uintptr_t)python.thread_state : 0; }

static int line_of(char *frame, char *code) {
  if (python.line_of_frame) return python.line_of_frame(frame);
  int offset = python.offset_of_frame
                   ? python.offset_of_frame(frame)
                   : (int)(field(frame, python.layout->instruction) - code - python.instructions_at);
  int line = 0, unused;
  python.locate(code, offset, &line, &unused, &unused, &unused);
  return line;
}

static size_t sample(struct script_frame frames[MAX_FRAMES]) {
  const struct layout *layout = python.layout;
  char *state = python.is_initialized() ? python.thread_state() : NULL;
  char *frame = state ? field(state, layout->frames) : NULL;
  if (frame && layout->current != NONE) frame = field(frame, layout->current);
  size_t count = 0;
  for (; frame && count < MAX_FRAMES; frame = field(frame, layout->previous)) {
    char *code = (char *)((uintptr_t)field(frame, layout->code) & ~(uintptr_t)3); // less its tag
    if (!code || field(code, python.type_at) != python.code_type) continue;
    int line = line_of(frame, code);
    // A code object's address is used again once it is freed. A string keeps its hash.
    word names = 31 * (word)python.hash(field(code, python.file_at)) + python.hash(field(code, python.name_at));
    if (line > 0) frames[count++] = (struct script_frame){(uintptr_t)code, line, names};
  }
  return count;
}

// PyUnicode_AsUTF8 would allocate. A lone surrogate stands for a byte of a file's name.
static void to_utf8(void *text, char *out, size_t room) {
  const char *limit = out + room - 4;
  for (intptr_t i = 0, length = python.length(text); i < length && out < limit; i++) {
    uint32_t c = python.character(text, i);
    int more = c < 0x80 || (c >= 0xdc80 && c <= 0xdcff) ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    *out++ = more ? 0xff80 >> more | c >> 6 * more : c;
    while (more-- > 0) *out++ = 0x80 | (c >> 6 * more & 0x3f);
  }
  *out = 0;
}

static void describe(const struct script_frame *frame, struct description *text) {
  char file[MAX_NAME], name[256];
  to_utf8(field(pointer_of(frame->code), python.file_at), file, sizeof file);
  to_utf8(field(pointer_of(frame->code), python.name_at), name, sizeof name);
  describe_frame(text, PYTHON_FRAME, frame->position, file, name);
}

const struct interpreter python_interpreter = {address, sample, describe};
