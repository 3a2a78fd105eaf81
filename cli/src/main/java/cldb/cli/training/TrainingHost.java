package cldb.cli.training;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/**
 * The host program of {@link Training}. It is Java because a user's machine may have no compiler.
 */
final class TrainingHost {
  private static final int GROUP = 64;
  private static final int BYTES = GROUP * Sizeof.cl_float;
  private static final int GROUPS = 256;
  private static final int LAUNCHES = 300;

  private TrainingHost() {}

  public static void main(String[] args) throws IOException {
    CL.setExceptionsEnabled(true);
    var platforms = new cl_platform_id[1];
    CL.clGetPlatformIDs(1, platforms, null);
    var devices = new cl_device_id[1];
    CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);
    Pointer data = Pointer.to(ByteBuffer.allocateDirect(BYTES));
    CL.clGetDeviceInfo(devices[0], CL.CL_DEVICE_NAME, BYTES, data, null);
    cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
    cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);
    String[] source = {Files.readString(Path.of(args[0]))};
    cl_program program = CL.clCreateProgramWithSource(context, 1, source, null, null);
    CL.clBuildProgram(program, 1, devices, "", null, null);
    cl_kernel kernel = CL.clCreateKernel(program, "train", null);
    cl_mem buffer = CL.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, BYTES, data, null);
    long[] size = {GROUP};
    for (int i = 0; i < LAUNCHES; i++) {
      CL.clEnqueueWriteBuffer(queue, buffer, true, 0, BYTES, data, 0, null, null);
      CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
      CL.clSetKernelArg(kernel, 1, Sizeof.cl_mem, Pointer.to(buffer));
      CL.clSetKernelArg(kernel, 2, BYTES, null);
      CL.clSetKernelArg(kernel, 3, Sizeof.cl_int, Pointer.to(new int[] {GROUP}));
      CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, size, size, 0, null, null);
      CL.clFinish(queue);
      CL.clEnqueueReadBuffer(queue, buffer, true, 0, BYTES, data, 0, null, null);
    }
    long[] many = {GROUP * GROUPS};
    cl_mem large = CL.clCreateBuffer(context, 0, BYTES * GROUPS, null, null);
    CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(large));
    CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, many, size, 0, null, null);
    cl_kernel simple = CL.clCreateKernel(program, "mirror", null);
    CL.clSetKernelArg(simple, 0, Sizeof.cl_mem, Pointer.to(large));
    CL.clEnqueueNDRangeKernel(queue, simple, 1, null, many, size, 0, null, null);
    CL.clFinish(queue);
    // Like most hosts, it does not release everything.
    CL.clReleaseMemObject(buffer);
    CL.clReleaseKernel(kernel);
    CL.clReleaseProgram(program);
    CL.clReleaseCommandQueue(queue);
    CL.clReleaseContext(context);
  }
}
