/* Makes CALLS calls, and waits for a file named "go". Then it makes a call that fails, and two
   launches of a kernel that is in no file. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <unistd.h>

int main(void) {
    const char *source = "kernel void embedded(global int *out) {\n"
                         "    out[get_global_id(0)] = 7;\n"
                         "}\n";
    cl_platform_id platform;
    cl_device_id device;
    cl_uint units;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);
    for (int i = 0; i < CALLS; i++) {
        clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    }
    while (access("go", F_OK) != 0) {
        usleep(50000);
    }
    clCreateKernel(program, "<b>bold</b>", NULL);
    cl_kernel kernel = clCreateKernel(program, "embedded", NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    for (size_t size = 8; size <= 16; size += 8) {
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL);
    }
    return clFinish(queue);
}
