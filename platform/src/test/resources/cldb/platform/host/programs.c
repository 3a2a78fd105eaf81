#include "cases.h"

static int result_of(cl_program program) {
  cl_mem out = counting(1);
  launch(MADE(clCreateKernel(program, "k", &status)), out, 1);
  return element(out, 0);
}

static unsigned char *binary_of(cl_program program, size_t *size) {
  *size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  unsigned char *binary = malloc(*size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  return binary;
}

CASE(the_device_is_a_cpu_and_a_gpu) {
  cl_device_id found;
  cl_uint count = 9;
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, NULL, &count));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &found, NULL));
  EQ(INFO(cl_device_type, clGetDeviceInfo, found, CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
  MADE(clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, &status));
  EQ(INFO(cl_device_type, clGetDeviceInfo, found, CL_DEVICE_TYPE), CL_DEVICE_TYPE_CPU);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &found, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &found, NULL));
  EQ(INFO(cl_device_type, clGetDeviceInfo, found, CL_DEVICE_TYPE), CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU);
  EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 0, NULL, &count), CL_DEVICE_NOT_FOUND);
  EQ(count, 0);
  EQ(INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024);
  EQ(INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE), 65536);
  EQ(clGetDeviceInfo(device, 0x4000, sizeof count, &count, NULL), CL_INVALID_VALUE); // a vendor's query
}

CASE(strings_are_joined_without_their_final_nuls) {
  const char *strings[] = {"kernel void k(global int *out)", "{ *out = 3; }ignored", "\n"};
  size_t lengths[] = {strlen(strings[0]) + 1, 13, 0};
  cl_program program = MADE(clCreateProgramWithSource(context, 3, strings, lengths, &status));
  TEXT("kernel void k(global int *out){ *out = 3; }\n", clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  OK(clBuildProgram(program, 0, NULL, "-g -s", NULL, NULL));
  EQ(result_of(program), 3);
}

CASE(a_binary_carries_its_options_and_headers) {
  OK(system("mkdir sub"));
  OK(chdir("sub"));
  FILE *header = fopen("tens.h", "w");
  fputs("#define TENS 40\n", header);
  OK(fclose(header));
  cl_program built = source("#include \"tens.h\"\nkernel void k(global int *out) { *out = TENS + ONES; }");
  OK(clBuildProgram(built, 0, NULL, "-I . -D ONES=2", NULL, NULL));
  OK(unlink("tens.h"));
  size_t size;
  const unsigned char *binary = binary_of(built, &size);
  cl_program loaded = MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status));
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  EQ(result_of(loaded), 42);
  size--;
  cl_int each;
  REFUSED(clCreateProgramWithBinary(context, 1, &device, &size, &binary, &each, &status), CL_INVALID_BINARY);
  // problem: ...the binary is damaged or cut short
  EQ(each, CL_INVALID_BINARY);
}

CASE(objects_and_libraries_are_linked) {
  cl_program header = source("int twice(int);"), helper = source("int twice(int x) { return 2 * x; }");
  cl_program user = source("#include \"lib/twice.h\"\nkernel void k(global int *out) { *out = twice(N); }");
  OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  OK(clCompileProgram(user, 0, NULL, "-D N=8", 1, &header, (const char *[]){"lib/twice.h"}, NULL, NULL));
  cl_program library = MADE(clLinkProgram(context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, &status));
  EQ(INFO(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EQ(result_of(MADE(clLinkProgram(context, 0, NULL, NULL, 2, (cl_program[]){user, library}, NULL, NULL, &status))), 16);
  cl_program failed = clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &status);
  // problem: clLinkProgram returned CL_LINK_PROGRAM_FAILURE: ...twice...
  EQ(INFO(cl_int, clGetProgramBuildInfo, failed, device, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
}

static void CL_CALLBACK use(cl_program program, void *result) { *(int *)result = result_of(program); }

CASE(a_build_callback_can_use_its_program) {
  int result = 0;
  OK(clBuildProgram(source("kernel void k(global int *out) { *out = 5; }"), 0, NULL, NULL, use, &result));
  EQ(result, 5);
}

CASE(arguments_describe_themselves) {
  cl_kernel kernel = kernel_of("typedef float4 real4;\n__attribute__((reqd_work_group_size(2, 1, 1)))\n"
                               "kernel void k(global const real4 *restrict in, local int *l, write_only image2d_t out) {}", "k");
  TEXT("real4*", clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME);
  TEXT("l", clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_NAME);
  EQ(INFO(cl_ulong, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER), CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  EQ(INFO(cl_uint, clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_LOCAL);
  EQ(INFO(cl_uint, clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
  OK(clSetKernelArg(kernel, 1, 100, NULL));
  EQ(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE), 100);
}

CASE(a_launch_and_a_clone_keep_the_arguments_of_their_time) {
  cl_kernel kernel = increment();
  cl_mem first = counting(1), second = counting(1);
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  OK(clSetKernelArg(kernel, 0, sizeof first, &first));
  OK(clEnqueueTask(queue, kernel, 1, &gate, NULL));
  cl_kernel clone = MADE(clCloneKernel(kernel, &status));
  OK(clSetKernelArg(kernel, 0, sizeof second, &second));
  OK(clReleaseKernel(kernel));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clEnqueueTask(queue, clone, NO_EVENTS));
  EQ(element(first, 0), 2);
  EQ(element(second, 0), 0);
}

CASE(groups_need_not_be_uniform_in_newer_opencl_c) {
  cl_program program = source("kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }");
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &status));
  cl_mem out = counting(10);
  OK(clSetKernelArg(kernel, 0, sizeof out, &out));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(10), XYZ(4), NO_EVENTS));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(0), NULL, NO_EVENTS));
  EQ(element(out, 9), 2);
}

CASE(an_image_over_a_buffer) {
  cl_mem buffer = counting(8);
  cl_image_format format = {CL_R, CL_SIGNED_INT32};
  cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 8, .buffer = buffer};
  cl_mem image = MADE(clCreateImage(context, 0, &format, &shape, NULL, &status));
  launch(kernel_of("kernel void k(write_only image1d_buffer_t out) { write_imagei(out, 3, (int4)(77)); }", "k"), image, 1);
  EQ(element(buffer, 3), 77);
}

CASE(bytes_that_are_not_utf8_stay_in_options_and_binaries) {
  const char *text = "kernel void k(global int *a) { *a = (uchar)'\351' * 1000 + (uchar)UNIT[0] + sizeof UNIT; }";
  const char *options = "-D 'UNIT=\"\265s\"'";
  cl_program program = source(text);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  TEXT(text, clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  TEXT(options, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS);
  size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_program stored = MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status));
  OK(clBuildProgram(stored, 0, NULL, NULL, NULL, NULL));
  cl_mem buffer = counting(1);
  launch(MADE(clCreateKernel(stored, "k", &status)), buffer, 1);
  EQ(element(buffer, 0), 0351 * 1000 + 0265 + 3);
}

CASE(argument_info_needs_its_option_once_there_are_options) {
  // problem: clGetKernelArgInfo: ... was built without the option -cl-kernel-arg-info
  cl_program program = source("kernel void k(int n) {}");
  OK(clBuildProgram(program, 0, NULL, "-w", NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &status));
  EQ(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, NULL, NULL), CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  OK(clReleaseKernel(kernel));
  OK(clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL));
  TEXT("n", clGetKernelArgInfo, MADE(clCreateKernel(program, "k", &status)), 0, CL_KERNEL_ARG_NAME);
}

CASE(the_host_and_the_kernel_agree_on_sub_groups) {
  cl_program program = source("kernel void k(global int *out) { *out = get_max_sub_group_size(); }");
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &status));
  cl_mem out = counting(1);
  OK(clSetKernelArg(kernel, 0, sizeof out, &out));
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(8, 6), XYZ(8, 6), NO_EVENTS));
  EQ(INFO(size_t, clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 2 * sizeof(size_t), XYZ(8, 6)), element(out, 0));
  EQ(element(out, 0), 32);
  EQ(INFO(size_t, clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 2 * sizeof(size_t), XYZ(8, 6)), 2);
  EQ(INFO(size_t, clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof(size_t), XYZ(3)), 96);
  EQ(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, device, 0x4109 /* CL_KERNEL_SPILL_MEM_SIZE_INTEL */), 0);
}
