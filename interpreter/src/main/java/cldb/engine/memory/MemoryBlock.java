package cldb.engine.memory;

import java.lang.foreign.MemorySegment;

/**
 * Zeroed working memory of one thread, such as a group's local memory. Closing a {@link Buffer}
 * stops every thread of the JVM for a moment, which a tiny launch cannot afford.
 */
public final class MemoryBlock implements AutoCloseable {
  private final long size;
  private long allocated;

  public MemoryBlock(long size) {
    this.size = size;
    // The margin after the aligned part keeps two threads' blocks off one cache line.
    allocated = RawMemory.allocate(size + 2 * Buffer.ALIGNMENT);
    clear();
  }

  public long address() {
    return (allocated + Buffer.ALIGNMENT - 1) & -Buffer.ALIGNMENT;
  }

  /** Valid until it is closed. */
  @SuppressWarnings("restricted")
  public MemorySegment segment() {
    return MemorySegment.ofAddress(address()).reinterpret(size);
  }

  public void clear() {
    RawMemory.fill(address(), size, (byte) 0);
  }

  public byte[] copy() {
    return RawMemory.getBytes(address(), (int) size);
  }

  @Override
  public void close() {
    RawMemory.free(allocated);
    allocated = 0;
  }
}
