package cldb.platform.random;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/** Runs generated kernels on PoCL through plain JOCL, so that no code of cldb's has a say. */
final class Pocl implements AutoCloseable {
  private final cl_context context;
  private final cl_command_queue queue;

  Pocl() {
    cl_device_id[] device = new cl_device_id[1];
    require(CL.clGetDeviceIDs(platform(), CL.CL_DEVICE_TYPE_ALL, 1, device, null));
    context = CL.clCreateContext(null, 1, device, null, null, null);
    queue = CL.clCreateCommandQueueWithProperties(context, device[0], null, null);
  }

  long[] run(String source) {
    long[] results = new long[RandomKernel.GLOBAL_SIZE];
    long bytes = (long) results.length * Long.BYTES;
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
    require(CL.clBuildProgram(program, 0, null, "-w -cl-opt-disable", null, null));
    cl_kernel kernel = CL.clCreateKernel(program, RandomKernel.NAME, null);
    cl_mem out = CL.clCreateBuffer(context, CL.CL_MEM_WRITE_ONLY, bytes, null, null);
    require(CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(out)));
    long[] global = {RandomKernel.GLOBAL_SIZE};
    long[] local = {RandomKernel.LOCAL_SIZE};
    require(CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, global, local, 0, null, null));
    require(CL.clEnqueueReadBuffer(queue, out, true, 0, bytes, Pointer.to(results), 0, null, null));
    CL.clReleaseMemObject(out);
    CL.clReleaseKernel(kernel);
    CL.clReleaseProgram(program);
    return results;
  }

  @Override
  public void close() {
    CL.clReleaseCommandQueue(queue);
    CL.clReleaseContext(context);
  }

  private static cl_platform_id platform() {
    int[] count = new int[1];
    CL.clGetPlatformIDs(0, null, count);
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    CL.clGetPlatformIDs(count[0], platforms, null);
    for (cl_platform_id platform : platforms) {
      byte[] name = new byte[1024];
      CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, name.length, Pointer.to(name), null);
      if (new String(name, UTF_8).startsWith("Portable Computing Language")) {
        return platform;
      }
    }
    throw new IllegalStateException("this test needs PoCL: install Debian's pocl-opencl-icd");
  }

  private static void require(int status) {
    if (status != CL.CL_SUCCESS) {
      throw new IllegalStateException("PoCL answered " + CL.stringFor_errorCode(status));
    }
  }
}
