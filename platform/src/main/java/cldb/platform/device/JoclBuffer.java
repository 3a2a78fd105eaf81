package cldb.platform.device;

import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import java.lang.foreign.MemorySegment;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_buffer_region;
import org.jocl.cl_mem;

/** A buffer or a sub-buffer on a device. */
final class JoclBuffer extends JoclMemory {
  private JoclBuffer(JoclDevice device, cl_mem id) {
    super(device, id);
  }

  static JoclBuffer create(JoclDevice on, long size) {
    return new JoclBuffer(
        on,
        on.installed()
            .create(
                "make a buffer of " + size + " bytes",
                status ->
                    CL.clCreateBuffer(on.context(), CL.CL_MEM_READ_WRITE, size, null, status)));
  }

  @Override
  public void read(long offset, MemorySegment into) {
    transfer(
        into,
        "read a buffer",
        host ->
            CL.clEnqueueReadBuffer(
                device.queue(), id, true, offset, into.byteSize(), host, 0, null, null));
  }

  @Override
  public void write(long offset, MemorySegment from) {
    transfer(
        from,
        "write a buffer",
        host ->
            CL.clEnqueueWriteBuffer(
                device.queue(), id, true, offset, from.byteSize(), host, 0, null, null));
  }

  @Override
  public void copyTo(DeviceMemory target, Region from, Region to) {
    int status =
        switch ((JoclMemory) target) {
          case JoclImage image ->
              CL.clEnqueueCopyBufferToImage(
                  device.queue(),
                  id,
                  image.id,
                  from.start(),
                  image.origin(to),
                  image.extent(to),
                  0,
                  null,
                  null);
          case JoclBuffer buffer when from.isPacked() && to.isPacked() ->
              CL.clEnqueueCopyBuffer(
                  device.queue(),
                  id,
                  buffer.id,
                  from.start(),
                  to.start(),
                  from.size(),
                  0,
                  null,
                  null);
          case JoclBuffer buffer -> copyRows(buffer, from, to);
        };
    finish(status, "copy a buffer");
  }

  @Override
  public void fill(long offset, long size, byte[] pattern) {
    finish(
        CL.clEnqueueFillBuffer(
            device.queue(), id, Pointer.to(pattern), pattern.length, offset, size, 0, null, null),
        "fill a buffer");
  }

  @Override
  public DeviceMemory subBuffer(long offset, long size) {
    var part = new cl_buffer_region(offset, size);
    return new JoclBuffer(
        device,
        device
            .installed()
            .create(
                "make a sub-buffer at byte " + offset,
                status ->
                    CL.clCreateSubBuffer(
                        id, CL.CL_MEM_READ_WRITE, CL.CL_BUFFER_CREATE_TYPE_REGION, part, status)));
  }

  private int copyRows(JoclBuffer target, Region from, Region to) {
    return CL.clEnqueueCopyBufferRect(
        device.queue(),
        id,
        target.id,
        new long[] {from.x(), from.y(), from.z()},
        new long[] {to.x(), to.y(), to.z()},
        new long[] {from.width(), from.rows(), from.slices()},
        from.rowPitch(),
        from.slicePitch(),
        to.rowPitch(),
        to.slicePitch(),
        0,
        null,
        null);
  }
}
