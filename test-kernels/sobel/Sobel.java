import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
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

/** Draws some rings, finds their edges with sobel.cl through JOCL, and writes edges.pgm. */
public class Sobel {
  private static final int SIDE = 256;
  private static final int TILE = 16;

  public static void main(String[] args) throws IOException {
    byte[] edges = findEdges(rings());
    try (OutputStream file = Files.newOutputStream(Path.of("edges.pgm"))) {
      file.write(("P5 " + SIDE + " " + SIDE + " 255\n").getBytes(StandardCharsets.US_ASCII));
      file.write(edges);
    }
    long count = IntStream.range(0, edges.length).filter(i -> edges[i] != 0).count();
    System.out.println("wrote edges.pgm; " + count + " pixels are on an edge");
  }

  private static byte[] rings() {
    byte[] grey = new byte[SIDE * SIDE];
    for (int i = 0; i < grey.length; i++) {
      int ring = (int) Math.hypot(i % SIDE - 100, i / SIDE - 140) / 24;
      grey[i] = (byte) (ring % 2 == 0 ? 200 : 160);
    }
    return grey;
  }

  private static byte[] findEdges(byte[] grey) throws IOException {
    CL.setExceptionsEnabled(true);
    cl_platform_id[] platforms = new cl_platform_id[1];
    CL.clGetPlatformIDs(1, platforms, null);
    cl_device_id[] devices = new cl_device_id[1];
    CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);
    cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
    cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);

    String[] source = {Files.readString(Path.of("sobel.cl"))};
    cl_program program = CL.clCreateProgramWithSource(context, 1, source, null, null);
    CL.clBuildProgram(program, 1, devices, "", null, null);
    cl_kernel kernel = CL.clCreateKernel(program, "sobel", null);

    long copied = CL.CL_MEM_READ_ONLY | CL.CL_MEM_COPY_HOST_PTR;
    cl_mem input = CL.clCreateBuffer(context, copied, grey.length, Pointer.to(grey), null);
    cl_mem output = CL.clCreateBuffer(context, CL.CL_MEM_WRITE_ONLY, grey.length, null, null);
    CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(input));
    CL.clSetKernelArg(kernel, 1, Sizeof.cl_mem, Pointer.to(output));
    long[] size = {SIDE, SIDE};
    long[] group = {TILE, TILE};
    CL.clEnqueueNDRangeKernel(queue, kernel, 2, null, size, group, 0, null, null);
    byte[] edges = new byte[grey.length];
    CL.clEnqueueReadBuffer(queue, output, true, 0, edges.length, Pointer.to(edges), 0, null, null);

    CL.clReleaseMemObject(input);
    CL.clReleaseMemObject(output);
    CL.clReleaseKernel(kernel);
    CL.clReleaseProgram(program);
    CL.clReleaseCommandQueue(queue);
    CL.clReleaseContext(context);
    return edges;
  }
}
