package cldb.platform.device;

import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_buffer_region;
import org.jocl.cl_command_queue;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** A buffer or an image on a device. Every transfer blocks. */
final class JoclMemory implements DeviceMemory {
  private static final long[] ORIGIN = {0, 0, 0};

  private final InstalledDevice device;
  private final cl_command_queue queue;
  private final cl_mem id;

  /** The whole of an image, in pixels; null for a buffer. */
  private final long @Nullable [] region;

  private JoclMemory(
      InstalledDevice device, cl_command_queue queue, cl_mem id, long @Nullable [] region) {
    this.device = device;
    this.queue = queue;
    this.id = id;
    this.region = region;
  }

  static JoclMemory buffer(JoclDevice on, long size) {
    cl_mem id =
        on.installed()
            .create(
                "make a buffer of " + size + " bytes",
                status ->
                    CL.clCreateBuffer(on.context(), CL.CL_MEM_READ_WRITE, size, null, status));
    return new JoclMemory(on.installed(), on.queue(), id, null);
  }

  static JoclMemory image(JoclDevice on, DeviceImageShape shape) {
    var format = new cl_image_format();
    format.image_channel_order = shape.channelOrder();
    format.image_channel_data_type = shape.channelType();
    var description = new cl_image_desc();
    description.image_type = shape.type();
    description.image_width = shape.width();
    description.image_height = shape.height();
    description.image_depth = shape.depth();
    description.image_array_size = shape.arraySize();
    if (shape.buffer() instanceof JoclMemory pixels) {
      description.buffer = pixels.id;
    }
    cl_mem id =
        on.installed()
            .create(
                "make an image",
                status ->
                    CL.clCreateImage(
                        on.context(), CL.CL_MEM_READ_WRITE, format, description, null, status));
    long[] region =
        shape.type() == CL.CL_MEM_OBJECT_IMAGE1D_ARRAY
            ? new long[] {shape.width(), shape.arraySize(), 1}
            : new long[] {shape.width(), shape.height(), shape.depth() * shape.arraySize()};
    return new JoclMemory(on.installed(), on.queue(), id, region);
  }

  cl_mem id() {
    return id;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    transfer(
        into,
        "give back its memory",
        host ->
            region == null
                ? CL.clEnqueueReadBuffer(
                    queue, id, true, offset, into.byteSize(), host, 0, null, null)
                : CL.clEnqueueReadImage(
                    queue, id, true, ORIGIN, region, 0, 0, host, 0, null, null));
  }

  @Override
  public void write(long offset, MemorySegment from) {
    transfer(
        from,
        "fill its memory",
        host ->
            region == null
                ? CL.clEnqueueWriteBuffer(
                    queue, id, true, offset, from.byteSize(), host, 0, null, null)
                : CL.clEnqueueWriteImage(
                    queue, id, true, ORIGIN, region, 0, 0, host, 0, null, null));
  }

  @Override
  public DeviceMemory subBuffer(long offset, long size) {
    var part = new cl_buffer_region(offset, size);
    cl_mem subBuffer =
        device.create(
            "make a sub-buffer at byte " + offset,
            status ->
                CL.clCreateSubBuffer(
                    id, CL.CL_MEM_READ_WRITE, CL.CL_BUFFER_CREATE_TYPE_REGION, part, status));
    return new JoclMemory(device, queue, subBuffer, null);
  }

  @Override
  public void close() {
    CL.clReleaseMemObject(id);
  }

  private void transfer(MemorySegment segment, String doing, ToIntFunction<Pointer> call) {
    if (segment.byteSize() == 0) {
      return;
    }
    // JOCL takes only a ByteBuffer's address, so one byte stands for a segment of any size.
    try {
      device.check(call.applyAsInt(Pointer.to(segment.asSlice(0, 1).asByteBuffer())), doing);
    } finally {
      Reference.reachabilityFence(segment);
    }
  }
}
