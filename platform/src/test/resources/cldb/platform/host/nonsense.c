// Calls every entry point with random arguments: real handles, small and absurd numbers, and good
// and bad pointers. The second argument is the seed.
#include "cases.h"

#include <stdint.h>

typedef uint64_t word;
typedef word (*entry)(word, word, word, word, word, word, word, word, word, word, word, word, word, word);

enum { SLOTS = 150, CALLS = 30000, SCRATCH = 1 << 16 };

static word *scratch, objects[8];

static word number(void) {
  static const word ODD[] = {-1, 1UL << 63, (1UL << 63) - 1, 1UL << 32, 1UL << 62, 0x10F1, 0x10B5, 0x10DE, 0x1220};
  int kind = random() % 10;
  return kind < 4 ? 0 : kind < 7 ? 1 : kind < 9 ? (word)random() % 20 : ODD[random() % 9];
}

static word argument(void) {
  int kind = random() % 10;
  return kind < 6 ? number() : kind < 9 ? (word)(scratch + random() % 32) : objects[random() % 8];
}

// Those that would call a made-up function, end the objects, or wait for ever.
static int is_spared(int slot) {
  static const int SPARED[] = {4, 5, 7, 11, 18, 24, 29, 37, 44, 30, 98, 99, 81, 83, 148, 84};
  for (size_t i = 0; i < sizeof SPARED / sizeof *SPARED; i++)
    if (SPARED[i] == slot) return 1;
  return 0;
}

CASE(calls) {
  srandom(atoi(arguments[2]));
  char *guarded = mmap(NULL, 2 * SCRATCH, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  OK(mprotect(guarded, SCRATCH, PROT_READ | PROT_WRITE));
  scratch = (word *)guarded;
  cl_kernel kernel = increment();
  cl_event event;
  OK(clEnqueueMarker(queue, &event));
  cl_mem image = MADE(clCreateImage2D(context, 0, &(cl_image_format){CL_R, CL_FLOAT}, 8, 8, 0, NULL, &status));
  void *made[] = {queue, context, counting(64), image, kernel, device, event, INFO(cl_program, clGetKernelInfo, kernel, CL_KERNEL_PROGRAM)};
  memcpy(objects, made, sizeof objects);
  entry *dispatch = *(entry **)context;
  for (int call = 0; call < CALLS; call++) {
    int slot = random() % SLOTS;
    word w[14];
    for (int i = 0; i < 64; i++) scratch[i] = number();
    for (int i = 0; i < 14; i++) w[i] = argument();
    w[0] = random() % 2 ? objects[0] : objects[random() % 8];
    if (random() % 4) w[1] = objects[2 + random() % 4];
    if (!is_spared(slot)) dispatch[slot](w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13]);
  }
}
