package cldb.engine.checks;

import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The origin of each byte of local and private memory and of unset buffers, in two bytes of shadow.
 */
final class UninitializedBytes {
  private static final long UNTRACKED = -1;

  private final Instrumentation.Layout layout;
  private final ShadowMemory memory;
  private final Coverage coverage;
  private final Buffer shadow;
  private final long base;

  /** By the slot of an argument's allocation, the index of its first byte's shadow. */
  private final long[] bufferStarts;

  UninitializedBytes(
      ShadowMemory memory, Instrumentation.Layout layout, Origins origins, Coverage coverage) {
    this.memory = memory;
    this.coverage = coverage;
    this.layout = layout;
    long bytes = layout.localBlockSize() + layout.privateBlockSize() * layout.privateBlocks();
    bufferStarts = new long[origins.hasUnsetArguments() ? Pointers.FIRST_VARIABLE : 0];
    Arrays.fill(bufferStarts, UNTRACKED);
    List<Allocation> unset = new ArrayList<>();
    for (Allocation argument : layout.arguments()) {
      if (origins.ofArgument(argument) != Origins.INITIALIZED) {
        unset.add(argument);
        bufferStarts[argument.slot()] = bytes;
        bytes += argument.size();
      }
    }
    shadow = memory.allocate(bytes * Short.BYTES);
    base = shadow.address();
    for (Allocation argument : unset) {
      fill(bufferStarts[argument.slot()], argument.size(), origins.ofArgument(argument));
    }
  }

  /** The origin of the first uninitialized byte among these. Padding needs no value. */
  int originOf(WorkItemContext item, long pointer, long size) {
    Allocation allocation = item.allocation(pointer);
    long start = locate(item, allocation, pointer, size);
    if (size == Integer.BYTES
        && start != UNTRACKED
        && RawMemory.getLong(base + start * Short.BYTES) == 0) {
      return Origins.INITIALIZED;
    }
    for (long i = 0; allocation != null && start != UNTRACKED && i < size; i++) {
      int origin = get(start + i);
      if (origin != Origins.INITIALIZED
          && ByteRole.of(allocation, Pointers.offset(pointer) + i) != ByteRole.PADDING) {
        return origin;
      }
    }
    return Origins.INITIALIZED;
  }

  /** The shadow of an integer that is loaded from here, which keeps its bytes apart. */
  int shadowOf(WorkItemContext item, long pointer, int size, boolean isSigned) {
    int origin = originOf(item, pointer, size);
    if (origin == Origins.INITIALIZED) {
      return origin;
    }
    long unset = 0;
    for (int i = 0; i < size; i++) {
      unset |= originOf(item, pointer + i, 1) == Origins.INITIALIZED ? 0 : 0xFFL << (i * Byte.SIZE);
    }
    int spare = Long.SIZE - size * Byte.SIZE;
    return UnsetValues.of(
        origin, isSigned ? unset << spare >> spare : unset, Math.max(size, Integer.BYTES));
  }

  /** Of bytes that are copied whole, the index of the first that lacks a value and needs one. */
  OptionalLong firstUnsetField(
      WorkItemContext item, long pointer, long size, Type target, long targetOffset) {
    Allocation source = item.allocation(pointer);
    long start = locate(item, source, pointer, size);
    for (long i = 0; source != null && start != UNTRACKED && i < size; i++) {
      if (get(start + i) != Origins.INITIALIZED
          && ByteRole.of(source, Pointers.offset(pointer) + i) == ByteRole.DATA
          && ByteRole.of(target, targetOffset + i) == ByteRole.DATA) {
        return OptionalLong.of(i);
      }
    }
    return OptionalLong.empty();
  }

  /** Whether any of these bytes has a value. */
  boolean hasSetField(WorkItemContext item, long pointer, long size) {
    Allocation source = item.allocation(pointer);
    long start = locate(item, source, pointer, size);
    for (long i = 0; source != null && start != UNTRACKED && i < size; i++) {
      if (get(start + i) == Origins.INITIALIZED) {
        return true;
      }
    }
    return false;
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
    if (allocation != null && start != UNTRACKED) {
      memory.journal(item, shadow, start * Short.BYTES, size * Short.BYTES);
      fill(start, size, allocation.buffer() == null ? origin : Origins.INITIALIZED);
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
      mark(item, to, size, Origins.INITIALIZED);
    } else if (target != UNTRACKED) {
      memory.journal(item, shadow, target * Short.BYTES, size * Short.BYTES);
      RawMemory.copy(base + source * Short.BYTES, base + target * Short.BYTES, size * Short.BYTES);
    }
  }

  /** Of such a write, the bytes that lie inside are stored. */
  private static boolean isPartlyOutside(@Nullable Allocation allocation, long pointer, long size) {
    long offset = Pointers.offset(pointer);
    return allocation != null
        && !allocation.contains(offset, size)
        && offset + size > 0
        && offset < allocation.size();
  }

  private void fill(long start, long size, int origin) {
    if (origin == Origins.INITIALIZED && size == Integer.BYTES) {
      RawMemory.putLong(base + start * Short.BYTES, 0);
      return;
    }
    for (long i = 0; i < size; i++) {
      RawMemory.putShort(base + (start + i) * Short.BYTES, (short) UnsetValues.ofByte(origin, i));
    }
  }

  private int get(long index) {
    return Short.toUnsignedInt(RawMemory.getShort(base + index * Short.BYTES));
  }

  /** The index of the first byte's shadow. */
  private long locate(
      WorkItemContext item, @Nullable Allocation allocation, long pointer, long size) {
    long offset = Pointers.offset(pointer);
    if (allocation == null || !allocation.contains(offset, size) || !coverage.includes(item)) {
      return UNTRACKED;
    }
    if (allocation.buffer() != null) {
      long start =
          allocation.slot() < bufferStarts.length ? bufferStarts[allocation.slot()] : UNTRACKED;
      return start == UNTRACKED ? UNTRACKED : start + offset;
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
