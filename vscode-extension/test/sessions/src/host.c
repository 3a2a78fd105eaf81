/* Runs ramp.cl, and releases everything. Its argument makes it ask for a number, or crash. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
    static char text[4096];
    const char *source = text;
    const char *mode = count > 1 ? words[1] : "";
    int base = 700;
    size_t size = 4;
    cl_platform_id platform;
    cl_device_id device;
    puts("the host begins");
    FILE *file = fopen("ramp.cl", "r");
    if (!file || !fread(text, 1, sizeof text - 1, file)) return 2;
    if (strcmp(mode, "ask") == 0 && scanf("%d", &base) != 1) return 2;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "-D STEP=3", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "ramp", NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clSetKernelArg(kernel, 1, sizeof base, &base);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL);
    clFinish(queue);
    puts("the host is done");
    if (strcmp(mode, "crash") == 0) raise(SIGSEGV);
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 7;
}
