package cldb.platform.executor;

import java.lang.foreign.MemorySegment;

/**
 * A buffer or an image on a real device. Segments are off-heap and may exceed 2 GiB. An image is
 * read and written whole: the offset is 0, and its pixels are tightly packed.
 */
public interface DeviceMemory extends AutoCloseable {
  /** Fills the segment from the device, starting at a byte offset. */
  void read(long offset, MemorySegment into);

  /** Copies the segment to the device, starting at a byte offset. */
  void write(long offset, MemorySegment from);

  /** Copies on the device. Where one side is an image, the region of a buffer has no gaps. */
  void copyTo(DeviceMemory target, Region from, Region to);

  /** Repeats a pattern over a range of this buffer. */
  void fill(long offset, long size, byte[] pattern);

  /** A sub-buffer of this buffer. */
  DeviceMemory subBuffer(long offset, long size);

  @Override
  void close();
}
