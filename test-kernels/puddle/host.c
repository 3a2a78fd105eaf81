/* Lets a puddle spread and dry with puddle.cl, and prints how much water is left. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 64, STEPS = 300, SOURCE_LIMIT = 1 << 16 };

static float water[SIZE][SIZE];

static void check(cl_int error, const char *what) {
    if (error != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d\n", what, error);
        exit(1);
    }
}

static cl_program build(cl_context context, cl_device_id device) {
    static char text[SOURCE_LIMIT];
    FILE *file = fopen("puddle.cl", "rb");
    if (!file) {
        perror("puddle.cl");
        exit(1);
    }
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);

    cl_int error;
    const char *source = text;
    cl_program program = clCreateProgramWithSource(context, 1, &source, &length, &error);
    check(error, "clCreateProgramWithSource");
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
    return program;
}

static cl_kernel make_kernel(cl_program program, const char *name, cl_mem from, cl_mem to) {
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    check(error, "clCreateKernel");
    check(clSetKernelArg(kernel, 0, sizeof from, &from), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof to, &to), "clSetKernelArg");
    return kernel;
}

static void launch(cl_command_queue queue, cl_kernel kernel) {
    const size_t global[] = {SIZE, SIZE}, local[] = {8, 8};
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
}

int main(void) {
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            water[y][x] = 6 - hypotf(x - 24, y - 28) / 12;
        }
    }

    cl_int error;
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &error);
    check(error, "clCreateCommandQueueWithProperties");
    cl_mem depth = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof water, water, &error);
    check(error, "clCreateBuffer");
    cl_mem next = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof water, NULL, &error);
    check(error, "clCreateBuffer");

    cl_program program = build(context, device);
    cl_kernel flow = make_kernel(program, "flow", depth, next);
    cl_kernel evaporate = make_kernel(program, "evaporate", next, depth);
    const float rate = 0.01f;
    check(clSetKernelArg(evaporate, 2, sizeof rate, &rate), "clSetKernelArg");
    for (int step = 0; step < STEPS; step++) {
        launch(queue, flow);
        launch(queue, evaporate);
    }
    check(clEnqueueReadBuffer(queue, depth, CL_TRUE, 0, sizeof water, water, 0, NULL, NULL),
          "clEnqueueReadBuffer");

    double left = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            left += water[y][x];
        }
    }
    printf("mean depth after %d steps: %.2f mm\n", STEPS, left / (SIZE * SIZE));
    return 0;
}
