// Each case makes calls that fail, so that their stacks are reported.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static cl_platform_id platform;
static volatile int kept;

static inline __attribute__((always_inline)) void inlined(void) {
  kept = clGetPlatformInfo(platform, CL_PLATFORM_NAME, 1, &platform, NULL); // @inlined
}

static __attribute__((noinline)) void ask(void) {
  inlined(); // @ask
  kept++;
}

static __attribute__((noinline)) void descend(int depth) {
  if (depth > 0) descend(depth - 1);
  else ask();
  kept++;
}

static void *on_thread(void *unused) {
  ask(); // @thread
  return unused;
}

static void use_plugin(const char *name) {
  void *plugin = dlopen(name, RTLD_NOW);
  ((void (*)(cl_platform_id))dlsym(plugin, "run"))(platform); // @plugin
  dlclose(plugin);
}

int main(int count, char **words) {
  clGetPlatformIDs(1, &platform, NULL);
  if (strcmp(words[1], "twice") == 0) {
    for (volatile int i = 0; i < 2; i++) {
      ask(); // @first
      ask(); // @second
    }
  } else if (strcmp(words[1], "deep") == 0) {
    descend(5000);
  } else if (strcmp(words[1], "thread") == 0) {
    pthread_t thread;
    pthread_create(&thread, NULL, on_thread, NULL);
    pthread_join(thread, NULL);
  } else {
    for (int i = 2; i < count; i++) use_plugin(words[i]);
  }
  return 0;
}
