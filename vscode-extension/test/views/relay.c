/* Hands 16 numbers on through four buffers: by a launch, a copy, and a launch that reads too far. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <unistd.h>

static cl_command_queue queue;
static cl_program program;

static void launch(const char *name, cl_mem to, cl_mem from) {
    size_t size = 16;
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof to, &to);
    clSetKernelArg(kernel, 1, sizeof from, &from);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL);
}

int main(void) {
    static char text[4096];
    const char *source = text;
    fread(text, 1, sizeof text - 1, fopen("relay.cl", "rb"));
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);

    int numbers[16];
    cl_mem buffers[4];
    for (int i = 0; i < 16; i++) numbers[i] = 500 + i;
    for (int i = 0; i < 4; i++) buffers[i] = clCreateBuffer(context, 0, sizeof numbers, NULL, NULL);
    clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL);
    launch("pass", buffers[1], buffers[0]);
    clEnqueueCopyBuffer(queue, buffers[1], buffers[2], 0, 0, sizeof numbers, 0, NULL, NULL);
    launch("shift", buffers[3], buffers[2]);
    while (access("hold", F_OK) == 0) usleep(10000);
    return clEnqueueReadBuffer(queue, buffers[3], CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL);
}
