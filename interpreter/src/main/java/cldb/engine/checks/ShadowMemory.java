package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.MachineMemory;
import cldb.engine.memory.ResourceException;
import cldb.engine.memory.Zeros;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** The off-heap memory of one launch's checks, which all goes back at once. */
final class ShadowMemory implements AutoCloseable {
  private @Nullable Arena arena;
  private long taken;
  private long written;
  private boolean isJournaled = true;

  void stopJournaling() {
    isJournaled = false;
  }

  /** Must come before each write to a shadow. */
  void journal(WorkItemContext item, Buffer shadow, long offset, long size) {
    written += size;
    if (isJournaled) {
      item.journal(shadow, offset, size);
    }
  }

  /** The bytes that have been taken or written so far. */
  long traffic() {
    return taken + written;
  }

  /** Full of zeros. */
  @SuppressWarnings("MustBeClosedChecker") // close() does it
  Buffer allocate(long size) {
    if (arena == null) {
      arena = Arena.ofShared();
    }
    try {
      MachineMemory.take(size);
      taken += size;
      return Buffer.over(Zeros.allocate(arena, size));
    } catch (ResourceException _) {
      throw new ResourceException(
          "there is not enough memory to check this launch: use smaller buffers, or one check at a"
              + " time");
    }
  }

  @Override
  public void close() {
    if (arena != null) {
      arena.close();
      arena = null;
      MachineMemory.giveBack(taken);
      taken = 0;
    }
  }
}
