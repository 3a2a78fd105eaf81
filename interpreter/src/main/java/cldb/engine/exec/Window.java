package cldb.engine.exec;

import org.jspecify.annotations.Nullable;

/**
 * One access of a compiled loop. It remembers the allocation that it reached last, and gives an
 * address only where the interpreter would have nothing to report.
 */
public final class Window {
  private final GroupContext context;
  private final long size;
  private final boolean isWrite;

  /** The pointer to the allocation's start, its address, and how many offsets the access fits. */
  private long first;

  private long base;
  private long span;
  private LaunchMemory.@Nullable Entry journaled;

  public Window(GroupContext context, long size, boolean isWrite) {
    this.context = context;
    this.size = size;
    this.isWrite = isWrite;
  }

  /** Looks its allocation up again, since another work-item or other watchpoints may come next. */
  public void refresh() {
    if (span > 0) {
      span = 0;
      open(first);
    }
  }

  /** Whether an access lies in the allocation that is open. */
  public boolean holds(long pointer) {
    return Long.compareUnsigned(pointer - first, span) < 0;
  }

  public boolean isAligned(long pointer, int alignment) {
    return (pointer - first & alignment - 1) == 0;
  }

  /** For a pointer that it holds. */
  public long toRead(long pointer) {
    return pointer + (base - first);
  }

  /** The same, once the journal has the bytes. */
  public long toWrite(long pointer) {
    long address = toRead(pointer);
    if (journaled != null) {
      context.memory.beforeWrite(journaled, address, size);
    }
    return address;
  }

  /** Turns to the allocation of a pointer, and tells whether it then holds that. */
  public boolean open(long pointer) {
    LaunchMemory.Entry entry = context.memory.entryAt(pointer);
    if (entry == null) {
      return false;
    }
    first = entry.allocation.pointer();
    span = Math.max(0, context.room(first, isWrite, false) - size + 1);
    base = context.addressOf(entry.allocation);
    journaled = isWrite && entry.allocation.buffer() != null ? entry : null;
    return holds(pointer);
  }
}
