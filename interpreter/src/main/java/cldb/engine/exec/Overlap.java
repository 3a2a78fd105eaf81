package cldb.engine.exec;

import cldb.engine.memory.RawMemory;

/**
 * The bytes of an access that lie inside its allocation.
 *
 * @param address where the first of them is
 * @param skipped how many bytes of the access come before them
 */
record Overlap(long address, long skipped, long size) {
  /** Of an access that lies wholly outside. */
  static final Overlap NONE = new Overlap(0, 0, 0);

  static Overlap whole(long address, long size) {
    return new Overlap(address, 0, size);
  }

  /** Copies from an access of the same size, whose bytes count as zero where they are outside. */
  void copyFrom(Overlap source) {
    long start = Math.clamp(source.skipped, skipped, end());
    long end = Math.clamp(source.end(), start, end());
    if (start < end) {
      RawMemory.copy(source.addressOf(start), addressOf(start), end - start);
    }
    if (end - start < size) {
      RawMemory.fill(address, start - skipped, (byte) 0);
      RawMemory.fill(addressOf(end), end() - end, (byte) 0);
    }
  }

  private long end() {
    return skipped + size;
  }

  private long addressOf(long index) {
    return address + index - skipped;
  }
}
