package cldb.engine;

import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;

/** The value of one kernel parameter. */
public sealed interface Argument {
  /**
   * A scalar, vector or struct as it lies in memory, or the 8 bytes of a sampler's {@code CLK_}
   * flags. The engine does not change the bytes.
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Value(byte[] bytes) implements Argument {}

  /** For a global or constant pointer. */
  record Memory(Buffer buffer, Access access) implements Argument {}

  /** For a global or constant pointer. */
  record NullPointer() implements Argument {}

  /** For a global or constant pointer: a host's address, mostly in one of {@link Launch#svm}. */
  record SvmPointer(long address) implements Argument {}

  /** For a local pointer, with its size in bytes. */
  record LocalMemory(long size) implements Argument {}

  record ImageMemory(Image image, Access access) implements Argument {}
}
