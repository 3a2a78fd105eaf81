package cldb.engine.checks;

import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.RawMemory;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The origin of each byte of local and private memory, in two bytes of shadow. That of a buffer's
 * byte is the place where it is read.
 */
final class UninitializedBytes {
  private static final long UNTRACKED = -1;
  private static final int FILLED_SINGLY = 64;

  private final Instrumentation.Layout layout;
  private final ShadowMemory memory;
  private final Coverage coverage;
  private final Buffer shadow;
  private final long base;
  private final UnwrittenBuffers buffers;
  private boolean hasReadUnset;

  UninitializedBytes(
      ShadowMemory memory, Instrumentation.Layout layout, UnsetOrigins origins, Coverage coverage) {
    this.memory = memory;
    this.coverage = coverage;
    this.layout = layout;
    long bytes = layout.localBlockSize() + layout.privateBlockSize() * layout.privateBlocks();
    shadow = memory.allocate(bytes * Short.BYTES);
    base = shadow.address();
    buffers = new UnwrittenBuffers(memory, layout.arguments(), origins);
  }

  /** In local or private memory. */
  boolean hasReadUnset() {
    return hasReadUnset;
  }

  UnwrittenBuffers buffers() {
    return buffers;
  }

  /** The origin of the first uninitialized byte among these. Padding needs no value. */
  int originOf(WorkItemContext item, long pointer, long size) {
    Allocation allocation = item.allocation(pointer);
    if (allocation != null && allocation.buffer() != null) {
      return isUnwritten(item, allocation, pointer, size)
          ? buffers.read(item, allocation)
          : UnsetOrigins.INITIALIZED;
    }
    long start = locate(item, allocation, pointer, size);
    if (size == Integer.BYTES
        && start != UNTRACKED
        && RawMemory.getLong(base + start * Short.BYTES) == 0) {
      return UnsetOrigins.INITIALIZED;
    }
    for (long i = 0; allocation != null && start != UNTRACKED && i < size; i++) {
      int origin = get(start + i);
      if (origin != UnsetOrigins.INITIALIZED
          && ByteRole.of(allocation, allocation.offsetOf(pointer) + i) != ByteRole.PADDING) {
        hasReadUnset = true;
        return origin;
      }
    }
    return UnsetOrigins.INITIALIZED;
  }

  /** Whether one of these bytes of a buffer lacks a value and needs one. */
  boolean isUnwritten(WorkItemContext item, Allocation allocation, long pointer, long size) {
    long offset = allocation.offsetOf(pointer);
    if (!buffers.mayLack(allocation, offset, size) || !coverage.includes(item)) {
      return false;
    }
    for (long at = offset; at < offset + size; at++) {
      if (buffers.lacks(allocation, at) && ByteRole.of(allocation, at) != ByteRole.PADDING) {
        return true;
      }
    }
    return false;
  }

  /** The shadow of an integer that is loaded from here, which keeps its bytes apart. */
  int shadowOf(WorkItemContext item, long pointer, int size, boolean isSigned) {
    int origin = originOf(item, pointer, size);
    if (origin == UnsetOrigins.INITIALIZED) {
      return origin;
    }
    long unset = 0;
    for (int i = 0; i < size; i++) {
      unset |=
          originOf(item, pointer + i, 1) == UnsetOrigins.INITIALIZED ? 0 : 0xFFL << (i * Byte.SIZE);
    }
    int spare = Long.SIZE - size * Byte.SIZE;
    return UnsetValues.of(
        origin, isSigned ? unset << spare >> spare : unset, Math.max(size, Integer.BYTES));
  }

  /** Of bytes that are copied whole, the index of the first that lacks a value and needs one. */
  OptionalLong firstUnsetField(
      WorkItemContext item, long pointer, long size, Type target, long targetOffset) {
    Allocation source = item.allocation(pointer);
    LongPredicate isUnset = unsetAmong(item, source, pointer, size);
    for (long i = 0; source != null && isUnset != null && i < size; i++) {
      if (isUnset.test(i) && ByteRole.of(source, source.offsetOf(pointer) + i) == ByteRole.DATA) {
        hasReadUnset = true;
        if (ByteRole.of(target, targetOffset + i) == ByteRole.DATA) {
          return OptionalLong.of(i);
        }
      }
    }
    return OptionalLong.empty();
  }

  /** Whether any of these bytes has a value. */
  boolean hasSetField(WorkItemContext item, long pointer, long size) {
    LongPredicate isUnset = unsetAmong(item, item.allocation(pointer), pointer, size);
    return isUnset != null && !LongStream.range(0, size).allMatch(isUnset);
  }

  /** Tests some bytes by their index; null if they are not followed, or all have values. */
  private @Nullable LongPredicate unsetAmong(
      WorkItemContext item, @Nullable Allocation source, long pointer, long size) {
    if (source != null && source.buffer() != null) {
      long offset = source.offsetOf(pointer);
      return isUnwritten(item, source, pointer, size)
          ? i -> buffers.lacks(source, offset + i)
          : null;
    }
    long start = locate(item, source, pointer, size);
    return start == UNTRACKED ? null : i -> get(start + i) != UnsetOrigins.INITIALIZED;
  }

  /** A store to a buffer has been reported if it had no value, and once is enough. */
  void mark(WorkItemContext item, long pointer, long size, int origin) {
    Allocation allocation = item.allocation(pointer);
    if (isPartlyOutside(allocation, pointer, size)) {
      for (long i = 0; i < size; i++) {
        mark(item, pointer + i, 1, UnsetValues.ofByte(origin, i));
      }
    }
    long start = locate(item, allocation, pointer, size);
    if (allocation != null && allocation.buffer() != null) {
      // In every group, since one that is checked may read it.
      buffers.write(item, allocation, allocation.offsetOf(pointer), size);
    } else if (start != UNTRACKED) {
      memory.journal(item, shadow, start * Short.BYTES, size * Short.BYTES);
      fill(start, size, origin);
    }
  }

  void copy(WorkItemContext item, long to, long from, long size) {
    if (isPartlyOutside(item.allocation(to), to, size)) {
      for (long i = 0; i < size; i++) {
        copy(item, to + i, from + i, 1);
      }
    }
    long source = locate(item, item.allocation(from), from, size);
    long target = locate(item, item.allocation(to), to, size);
    if (source == UNTRACKED) {
      mark(item, to, size, UnsetOrigins.INITIALIZED);
      LongPredicate isUnset = unsetAmong(item, item.allocation(from), from, size);
      if (target != UNTRACKED && isUnset != null) {
        int origin = originOf(item, from, size);
        LongStream.range(0, size).filter(isUnset).forEach(i -> fill(target + i, 1, origin));
      }
    } else if (target != UNTRACKED) {
      memory.journal(item, shadow, target * Short.BYTES, size * Short.BYTES);
      RawMemory.copy(base + source * Short.BYTES, base + target * Short.BYTES, size * Short.BYTES);
    }
  }

  /** Of such a write, the bytes that lie inside are stored. */
  private static boolean isPartlyOutside(@Nullable Allocation allocation, long pointer, long size) {
    long offset = allocation == null ? 0 : allocation.offsetOf(pointer);
    return allocation != null
        && !allocation.contains(offset, size)
        && offset + size > 0
        && offset < allocation.size();
  }

  private void fill(long start, long size, int origin) {
    if (origin == UnsetOrigins.INITIALIZED && size == Integer.BYTES) {
      RawMemory.putLong(base + start * Short.BYTES, 0);
      return;
    }
    long first = base + start * Short.BYTES;
    for (long i = 0; i < Math.min(size, FILLED_SINGLY); i++) {
      RawMemory.putShort(first + i * Short.BYTES, (short) UnsetValues.ofByte(origin, i));
    }
    // Past a value's eight bytes all have one origin, so the filled part can be doubled.
    long uniform = first + Long.BYTES * Short.BYTES;
    for (long done = FILLED_SINGLY; done < size; ) {
      long count = Math.min(done - Long.BYTES, size - done);
      RawMemory.copy(uniform, first + done * Short.BYTES, count * Short.BYTES);
      done += count;
    }
  }

  private int get(long index) {
    return Short.toUnsignedInt(RawMemory.getShort(base + index * Short.BYTES));
  }

  /** The index of the first byte's shadow. */
  private long locate(
      WorkItemContext item, @Nullable Allocation allocation, long pointer, long size) {
    long offset = allocation == null ? 0 : allocation.offsetOf(pointer);
    if (allocation == null || !allocation.contains(offset, size) || !coverage.includes(item)) {
      return UNTRACKED;
    }
    if (allocation.buffer() != null) {
      return UNTRACKED;
    }
    long inBlock = allocation.origin() + offset;
    if (allocation.space() == AddressSpace.LOCAL) {
      return inBlock + size <= layout.localBlockSize() ? inBlock : UNTRACKED;
    }
    if (allocation.space() != AddressSpace.PRIVATE || inBlock + size > layout.privateBlockSize()) {
      return UNTRACKED;
    }
    return layout.localBlockSize() + item.privateBlock() * layout.privateBlockSize() + inBlock;
  }
}
