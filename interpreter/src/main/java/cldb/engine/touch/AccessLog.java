package cldb.engine.touch;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Notes each access to a launch's buffers, and undoes the writes when it is closed. A journal would
 * restore whole pages, in whose other bytes a transfer may be at work.
 */
final class AccessLog implements Monitor, AutoCloseable {
  private record Root(Buffer buffer, ByteRanges.Builder reads, ByteRanges.Builder writes) {}

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Overwritten(long address, byte[] bytes) {}

  /** By their addresses. */
  private final NavigableMap<Long, Root> roots = new TreeMap<>();

  private final List<Overwritten> overwritten = new ArrayList<>();

  AccessLog(BoundLaunch launch) {
    List<Allocation> watched = new ArrayList<>(launch.memory().svm());
    launch.launch().svm().forEach(svm -> addRoot(svm.buffer()));
    int variables = launch.launch().kernel().program().variables().slotLimit();
    int arguments = launch.launch().arguments().size();
    for (int index = 0; index < arguments; index++) {
      Buffer buffer = watch(launch, Pointers.FIRST_ARGUMENT + index, watched);
      if (buffer != null) {
        addRoot(buffer);
      }
    }
    for (int slot = Pointers.FIRST_VARIABLE; slot < variables; slot++) {
      watch(launch, slot, watched);
    }
    launch.memory().watch(watched);
  }

  private void addRoot(Buffer buffer) {
    roots.putIfAbsent(
        buffer.root().address(),
        new Root(buffer.root(), new ByteRanges.Builder(), new ByteRanges.Builder()));
  }

  private static @Nullable Buffer watch(BoundLaunch launch, int slot, List<Allocation> watched) {
    Allocation allocation = launch.memory().inSlot(slot);
    if (allocation == null || allocation.buffer() == null) {
      return null;
    }
    watched.add(allocation);
    return allocation.buffer();
  }

  @Override
  public void access(GroupContext item, long address, long size, boolean isWrite) {
    if (isWrite) {
      overwritten.add(new Overwritten(address, RawMemory.getBytes(address, (int) size)));
    }
    Map.Entry<Long, Root> before = roots.floorEntry(address);
    if (before != null) {
      Root root = before.getValue();
      long offset = address - root.buffer.address();
      if (offset < root.buffer.size()) {
        (isWrite ? root.writes : root.reads).add(offset, offset + size);
      }
    }
  }

  Map<Buffer, ByteRanges> reads() {
    return roots.values().stream()
        .collect(Collectors.toMap(Root::buffer, root -> root.reads.build()));
  }

  Map<Buffer, ByteRanges> writes() {
    return roots.values().stream()
        .collect(Collectors.toMap(Root::buffer, root -> root.writes.build()));
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {}

  @Override
  public void print(byte[] text) {}

  @Override
  public void notice(String message) {}

  @Override
  public void close() {
    overwritten.reversed().forEach(old -> RawMemory.putBytes(old.address, old.bytes));
  }
}
