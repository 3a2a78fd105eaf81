package cldb.engine.exec;

import cldb.engine.bytecode.WorkItemContext;
import org.jspecify.annotations.Nullable;

/**
 * One access of a compiled loop. It remembers the allocation that it reached last, and gives an
 * address only where the interpreter would have nothing to report.
 */
public final class Window {
  private final GroupContext context;
  private final long size;
  private final int alignment;
  private final boolean isWrite;

  /** The pointer to the allocation's start, its address, and how many offsets the access fits. */
  private long first;

  private long base;
  private long span;
  private LaunchMemory.@Nullable Entry journaled;

  public Window(GroupContext context, long size, int alignment, boolean isWrite) {
    this.context = context;
    this.size = size;
    this.alignment = alignment;
    this.isWrite = isWrite;
  }

  /** Forgets the allocation, since another work-item or other watchpoints may come next. */
  public void close() {
    span = 0;
  }

  /** Gives {@link WorkItemContext#NO_ADDRESS} for an access that the interpreter must make. */
  public long address(long pointer) {
    if (Long.compareUnsigned(pointer - first, span) >= 0 && !open(pointer)) {
      return WorkItemContext.NO_ADDRESS;
    }
    long offset = pointer - first;
    if ((offset & (alignment - 1)) != 0) {
      return WorkItemContext.NO_ADDRESS;
    }
    if (journaled != null) {
      context.memory.beforeWrite(journaled, base + offset, size);
    }
    return base + offset;
  }

  private boolean open(long pointer) {
    LaunchMemory.Entry entry = context.memory.entryAt(pointer);
    if (entry == null) {
      return false;
    }
    first = entry.allocation.pointer();
    span = Math.max(0, context.room(first, isWrite, false) - size + 1);
    base = context.addressOf(entry.allocation);
    journaled = isWrite && entry.allocation.buffer() != null ? entry : null;
    return Long.compareUnsigned(pointer - first, span) < 0;
  }
}
