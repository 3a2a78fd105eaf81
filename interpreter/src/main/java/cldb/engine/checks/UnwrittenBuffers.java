package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Unwritten;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of buffers and images that have no value: those that nobody wrote before the launch,
 * less a bit for each that it has written itself. So it costs only what the launch touches.
 */
final class UnwrittenBuffers {
  private record Root(Unwritten before, ShadowArray written) {
    boolean lacks(long offset) {
      return (written.get(offset / Long.SIZE) >>> offset & 1) == 0
          && before.bytes().contains(offset);
    }
  }

  private final IdentityHashMap<Buffer, Root> roots = new IdentityHashMap<>(4);

  /** By the slots of the allocations in which an unwritten byte has been read. */
  private final Map<Integer, Root> readFrom = new HashMap<>();

  private final UnsetOrigins origins;

  UnwrittenBuffers(ShadowMemory memory, List<Allocation> arguments, UnsetOrigins origins) {
    this.origins = origins;
    for (Allocation argument : arguments) {
      Buffer buffer = argument.buffer();
      Unwritten unwritten = buffer == null ? null : buffer.unwritten();
      if (buffer != null && unwritten != null && rootOf(argument) == null) {
        roots.put(buffer.root(), new Root(unwritten, new ShadowArray(memory)));
      }
    }
  }

  /** A quick test that leaves out what the launch has written. */
  boolean mayLack(Allocation allocation, long offset, long size) {
    Root root = rootOf(allocation);
    return root != null
        && allocation.contains(offset, size)
        && root.before.bytes().meets(inRoot(allocation, offset), inRoot(allocation, offset) + size);
  }

  boolean lacks(Allocation allocation, long offset) {
    Root root = rootOf(allocation);
    return root != null && root.lacks(inRoot(allocation, offset));
  }

  /** The origin of what the work-item reads just now from bytes that lack a value. */
  int read(WorkItemContext item, Allocation allocation) {
    readFrom.put(allocation.slot(), Objects.requireNonNull(rootOf(allocation)));
    return origins.addRead(allocation, item.span());
  }

  void write(WorkItemContext item, Allocation allocation, long offset, long size) {
    Root root = rootOf(allocation);
    if (root == null || !mayLack(allocation, offset, size)) {
      return;
    }
    long end = inRoot(allocation, offset) + size;
    for (long at = end - size; at < end; ) {
      long count = Math.min(end - at, Long.SIZE - at % Long.SIZE);
      long word = at / Long.SIZE;
      root.written.set(item, word, root.written.get(word) | -1L >>> (Long.SIZE - count) << at);
      at += count;
    }
  }

  /** Names the buffer behind an allocation that lacks values. */
  String owner(Allocation allocation) {
    return Objects.requireNonNull(rootOf(allocation)).before.owner().get();
  }

  /** What was unwritten in the buffer that {@link #read} was called for. */
  String explain(int slot) {
    Unwritten before = Objects.requireNonNull(readFrom.get(slot)).before;
    return "nobody has written " + before.bytes() + " of " + before.owner().get();
  }

  private @Nullable Root rootOf(Allocation allocation) {
    Buffer buffer = allocation.buffer();
    return buffer == null || roots.isEmpty() ? null : roots.get(buffer.root());
  }

  private static long inRoot(Allocation allocation, long offset) {
    return Objects.requireNonNull(allocation.buffer()).offsetInRoot() + offset;
  }
}
