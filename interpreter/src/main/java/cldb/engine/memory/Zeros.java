package cldb.engine.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Memory full of zeros. An arena writes each of them, but hosts make buffers of gigabytes that they
 * hardly use; {@code calloc} leaves a page to the system until it is touched.
 */
@SuppressWarnings("restricted")
public final class Zeros {
  /** Below this, writing the zeros is quicker than linking {@code calloc}. */
  static final long LARGE_BYTES = 32 << 20;

  private static final class Libc {
    static final MethodHandle CALLOC =
        link("calloc", FunctionDescriptor.of(ADDRESS, JAVA_LONG, JAVA_LONG));
    static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(ADDRESS));

    private static MethodHandle link(String name, FunctionDescriptor signature) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
  }

  private Zeros() {}

  /**
   * Bytes that are aligned as a buffer's, and go back when the arena is closed.
   *
   * @throws ResourceException if the system refuses them
   */
  public static MemorySegment allocate(Arena arena, long size) {
    if (size < LARGE_BYTES) {
      return written(arena, size);
    }
    MemorySegment block = calloc(size + Buffer.ALIGNMENT);
    if (block.address() == 0) {
      throw tooMuch(size);
    }
    return block
        .reinterpret(size + Buffer.ALIGNMENT, arena, Zeros::free)
        .asSlice(-block.address() & (Buffer.ALIGNMENT - 1), size);
  }

  /** Like {@link #allocate}, but always the arena's own, which the garbage collector may count. */
  static MemorySegment written(Arena arena, long size) {
    try {
      return arena.allocate(size, Buffer.ALIGNMENT);
    } catch (OutOfMemoryError _) {
      throw tooMuch(size);
    }
  }

  private static ResourceException tooMuch(long size) {
    return new ResourceException("there is not enough memory for " + size + " bytes");
  }

  private static MemorySegment calloc(long size) {
    try {
      return (MemorySegment) Libc.CALLOC.invokeExact(1L, size);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call calloc", e);
    }
  }

  private static void free(MemorySegment block) {
    try {
      Libc.FREE.invokeExact(block);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call free", e);
    }
  }
}
