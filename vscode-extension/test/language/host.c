// Builds trace.cl with options that no file names.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

int main(void) {
  const char *text = "#include \"trace.cl\"";
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  cl_int result = clBuildProgram(program, 0, NULL, "-I . -D STEP=0.5f -D QUIET", NULL, NULL);
  clReleaseProgram(program);
  clReleaseContext(context);
  return result;
}
