package cldb.platform.device;

import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import java.lang.foreign.MemorySegment;
import org.jocl.CL;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_mem;

/** An image on a device. */
final class JoclImage extends JoclMemory {
  private static final long[] ORIGIN = {0, 0, 0};

  private final boolean isArrayOfRows;
  private final long pixelSize;
  private final long[] whole;

  private JoclImage(JoclDevice device, cl_mem id, DeviceImageShape shape) {
    super(device, id);
    Info elementSize =
        (size, value, returned) ->
            CL.clGetImageInfo(id, CL.CL_IMAGE_ELEMENT_SIZE, size, value, returned);
    this.isArrayOfRows = shape.type() == CL.CL_MEM_OBJECT_IMAGE1D_ARRAY;
    this.pixelSize = elementSize.number();
    this.whole = coordinates(shape.width(), shape.height(), shape.depth() * shape.arraySize());
  }

  static JoclImage create(JoclDevice on, DeviceImageShape shape) {
    var format = new cl_image_format();
    format.image_channel_order = shape.channelOrder();
    format.image_channel_data_type = shape.channelType();
    var description = new cl_image_desc();
    description.image_type = shape.type();
    description.image_width = shape.width();
    description.image_height = shape.height();
    description.image_depth = shape.depth();
    description.image_array_size = shape.arraySize();
    if (shape.buffer() instanceof JoclBuffer pixels) {
      description.buffer = pixels.id;
    }
    cl_mem id =
        on.installed()
            .create(
                "make an image",
                status ->
                    CL.clCreateImage(
                        on.context(), CL.CL_MEM_READ_WRITE, format, description, null, status));
    return new JoclImage(on, id, shape);
  }

  @Override
  public void read(long offset, MemorySegment into) {
    transfer(
        into,
        "read an image",
        host ->
            CL.clEnqueueReadImage(
                device.queue(), id, true, ORIGIN, whole, 0, 0, host, 0, null, null));
  }

  @Override
  public void write(long offset, MemorySegment from) {
    transfer(
        from,
        "write an image",
        host ->
            CL.clEnqueueWriteImage(
                device.queue(), id, true, ORIGIN, whole, 0, 0, host, 0, null, null));
  }

  @Override
  public void copyTo(DeviceMemory target, Region from, Region to) {
    int status =
        switch ((JoclMemory) target) {
          case JoclImage image ->
              CL.clEnqueueCopyImage(
                  device.queue(),
                  id,
                  image.id,
                  origin(from),
                  image.origin(to),
                  extent(from),
                  0,
                  null,
                  null);
          case JoclBuffer buffer ->
              CL.clEnqueueCopyImageToBuffer(
                  device.queue(),
                  id,
                  buffer.id,
                  origin(from),
                  extent(from),
                  to.start(),
                  0,
                  null,
                  null);
        };
    finish(status, "copy an image");
  }

  @Override
  public void fill(long offset, long size, byte[] pattern) {
    throw new UnsupportedOperationException("not a buffer");
  }

  @Override
  public DeviceMemory subBuffer(long offset, long size) {
    throw new UnsupportedOperationException("not a buffer");
  }

  long[] origin(Region region) {
    return coordinates(region.x() / pixelSize, region.y(), region.z());
  }

  long[] extent(Region region) {
    return coordinates(region.width() / pixelSize, region.rows(), region.slices());
  }

  /** OpenCL counts the layers of a 1-D array in the second coordinate. */
  private long[] coordinates(long column, long row, long slice) {
    return isArrayOfRows ? new long[] {column, slice, row} : new long[] {column, row, slice};
  }
}
