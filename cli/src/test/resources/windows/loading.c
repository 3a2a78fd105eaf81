// Hosts that do not import OpenCL.dll. Each prints the name of the platform that it finds.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#define FIND(library, name) ((__typeof__(name) *)(void *)GetProcAddress(library, #name))

static int print_platform(__typeof__(clGetPlatformIDs) *list) {
  cl_platform_id platform;
  char name[64];
  if (list(1, &platform, NULL) != CL_SUCCESS) return 1;
  (*(cl_icd_dispatch **)platform)->clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
  return puts(name) < 0;
}

// As a loader does, it passes over the libraries that it cannot load.
static HMODULE first_of(const char *variable) {
  for (char *path = strtok(getenv(variable), ";"); path; path = strtok(NULL, ";")) {
    HMODULE library = LoadLibraryA(path);
    if (library) return library;
  }
  exit(1);
}

static int as_a_loader(void) {
  HMODULE driver = first_of("OCL_ICD_FILENAMES"), layer = first_of("OPENCL_LAYERS");
  static const cl_icd_dispatch below;
  const cl_icd_dispatch *table;
  cl_uint version, count, wanted = sizeof below / sizeof(void *);
  return print_platform(FIND(driver, clGetExtensionFunctionAddress)("clIcdGetPlatformIDsKHR")) ||
         FIND(layer, clGetLayerInfo)(CL_LAYER_API_VERSION, sizeof version, &version, NULL) ||
         version != CL_LAYER_API_VERSION_100 || FIND(layer, clInitLayer)(wanted, &below, &count, &table) ||
         count != wanted || print_platform(table->clGetPlatformIDs);
}

int main(int count, char **words) {
  if (strcmp(words[1], "loader") == 0) return as_a_loader();
  HMODULE library = LoadLibraryA(words[1]);
  int (*hosts_main)(int, char **) = (void *)GetProcAddress(library, "main");
  return hosts_main ? hosts_main(count - 1, words + 1) : print_platform(FIND(library, clGetPlatformIDs));
}
