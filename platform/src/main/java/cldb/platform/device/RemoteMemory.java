package cldb.platform.device;

import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import java.lang.foreign.MemorySegment;

/** A buffer or an image in a device's process. */
final class RemoteMemory extends RemoteObject implements DeviceMemory {
  /** A buffer moves in pieces, so that the other side needs no second copy of it. */
  private static final long PIECE_BYTES = 4 << 20;

  private final boolean isImage;

  RemoteMemory(DeviceProcess process, int id, boolean isImage) {
    super(process, id);
    this.isImage = isImage;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    transfer(DeviceCall.READ, offset, into);
  }

  @Override
  public void write(long offset, MemorySegment from) {
    transfer(DeviceCall.WRITE, offset, from);
  }

  private void transfer(DeviceCall call, long offset, MemorySegment memory) {
    long most = isImage ? memory.byteSize() : PIECE_BYTES;
    for (long done = 0; done < memory.byteSize(); done += most) {
      MemorySegment piece = memory.asSlice(done, Math.min(most, memory.byteSize() - done));
      process.call(
          request(call, offset + done, piece.byteSize()),
          call == DeviceCall.WRITE ? piece : MemorySegment.NULL,
          call == DeviceCall.READ ? piece : MemorySegment.NULL,
          "memory moved");
    }
  }

  @Override
  public void copyTo(DeviceMemory target, Region from, Region to) {
    ask(DeviceCall.COPY_TO, target, from, to);
  }

  @Override
  public void fill(long offset, long size, byte[] pattern) {
    ask(DeviceCall.FILL, offset, size, pattern);
  }

  @Override
  public DeviceMemory subBuffer(long offset, long size) {
    return new RemoteMemory(process, ask(DeviceCall.SUB_BUFFER, offset, size).nextInt(), false);
  }
}
