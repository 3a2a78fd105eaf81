package cldb.engine.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/** What new memory holds under chaos. */
public final class Garbage {
  private Garbage() {}

  /** With no seed, it leaves the memory as it is. */
  public static void fill(MemorySegment memory, OptionalLong seed) {
    if (seed.isPresent()) {
      fill(memory, new SplittableRandom(seed.getAsLong()));
    }
  }

  public static void fill(MemorySegment memory, SplittableRandom chance) {
    long offset = 0;
    for (; offset + Long.BYTES <= memory.byteSize(); offset += Long.BYTES) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, chance.nextLong());
    }
    for (; offset < memory.byteSize(); offset++) {
      memory.set(ValueLayout.JAVA_BYTE, offset, (byte) chance.nextInt());
    }
  }
}
