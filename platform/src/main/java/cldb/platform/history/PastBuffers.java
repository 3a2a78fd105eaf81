package cldb.platform.history;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.Garbage;
import cldb.engine.memory.Unwritten;
import cldb.platform.history.Snapshots.Snapshot;
import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Where the past is shown: in the run's own buffers, so that pointers and watched places mean what
 * they did. A memory that has been released gets a stand-in. Closing brings the present back.
 */
final class PastBuffers implements AutoCloseable {
  private static final int MOST_PINNED = 32;

  private final Archive archive;
  private final Snapshot present;
  private final Map<LoggedMemory, Buffer> own = new HashMap<>();
  private final Map<LoggedMemory, Buffer> standIns = new HashMap<>();

  /** What the present's launch has been told of its buffers. */
  private final Map<Buffer, @Nullable Unwritten> unwrittenNow = new HashMap<>();

  /** The latest that the user has seen, and may be watching. Their stand-ins stay the same. */
  private final SequencedSet<LoggedMemory> pinned = new LinkedHashSet<>();

  /** The memories that exist at the position shown, each with an earlier copy of it. */
  private final Map<LoggedMemory, SavedBytes> existing = new HashMap<>();

  /** What each memory is known to hold, until it is written. */
  private final Map<LoggedMemory, SavedBytes> holding = new HashMap<>();

  /** The archive's lock must be held. */
  PastBuffers(Archive archive) {
    this.archive = archive;
    // A launch may be half done, and has not said yet what it writes.
    archive.tracks.values().forEach(TrackedMemory::changedAll);
    present = archive.copyAll();
    for (LoggedMemory memory : present.contents().keySet()) {
      Buffer buffer = memory.onEngine();
      buffer.retain();
      own.put(memory, buffer);
      unwrittenNow.put(buffer, buffer.unwritten());
    }
    holding.putAll(present.contents());
    archive.beginVisit();
  }

  Buffer buffer(LoggedMemory memory) {
    Buffer buffer = own.get(memory);
    return buffer != null ? buffer : standIns.computeIfAbsent(memory, LoggedMemory::standIn);
  }

  Optional<LoggedMemory> memoryOf(Buffer buffer) {
    return List.of(own, standIns).stream()
        .flatMap(buffers -> buffers.entrySet().stream())
        .filter(known -> known.getValue().equals(buffer.root()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  MemorySegment toWrite(LoggedMemory memory) {
    holding.remove(memory);
    return buffer(memory).segment();
  }

  void show(Snapshot snapshot) {
    List.copyOf(standIns.keySet()).stream()
        .filter(memory -> !snapshot.contents().containsKey(memory))
        .forEach(this::release);
    snapshot.contents().forEach(this::show);
    synchronized (archive) {
      existing.values().forEach(SavedBytes::release);
      existing.clear();
      snapshot.contents().forEach((memory, contents) -> existing.put(memory, contents.retain()));
      for (LoggedMemory memory : own.keySet()) {
        SavedBytes initial = archive.variables.initial(memory);
        if (initial != null && !snapshot.contents().containsKey(memory)) {
          show(memory, initial);
          existing.put(memory, initial.retain());
        }
      }
    }
  }

  void apply(Patch patch) {
    MemorySegment bytes = toWrite(patch.memory()).asSlice(patch.offset(), patch.contents().size());
    synchronized (archive) {
      patch.contents().restoreTo(bytes);
    }
  }

  void create(LoggedMemory memory) {
    var zeros = new SavedBytes(memory.size());
    zeros.restoreTo(toWrite(memory));
    Garbage.fill(toWrite(memory), memory.garbage());
    existing.put(memory, zeros);
  }

  /** The bytes that a copy would have to look at. */
  long writtenBytes() {
    return existing.keySet().stream()
        .filter(memory -> !holding.containsKey(memory))
        .mapToLong(LoggedMemory::size)
        .sum();
  }

  /** What is shown now. The caller gives it to {@link #discard}. */
  Snapshot copy(long position) {
    synchronized (archive) {
      existing.replaceAll(
          (memory, earlier) -> {
            if (earlier.equals(holding.get(memory))) {
              return earlier;
            }
            var all = new Stretch(0, memory.size());
            SavedBytes now = earlier.changedTo(buffer(memory).segment(), all, archive.store);
            earlier.release();
            holding.put(memory, now);
            return now;
          });
      existing.values().forEach(SavedBytes::retain);
      return new Snapshot(position, 0, Map.copyOf(existing));
    }
  }

  void discard(Snapshot copy) {
    synchronized (archive) {
      copy.release();
    }
  }

  void pin(LoggedMemory memory) {
    pinned.addLast(memory);
    if (pinned.size() > MOST_PINNED) {
      pinned.removeFirst();
    }
  }

  void release(LoggedMemory memory) {
    synchronized (archive) {
      Optional.ofNullable(existing.remove(memory)).ifPresent(SavedBytes::release);
    }
    Buffer standIn = pinned.contains(memory) ? null : standIns.remove(memory);
    if (standIn != null) {
      holding.remove(memory);
      standIn.close();
    }
  }

  private void show(LoggedMemory memory, SavedBytes contents) {
    if (!contents.equals(holding.get(memory))) {
      apply(new Patch(memory, 0, contents));
      holding.put(memory, contents);
    }
  }

  @Override
  public void close() {
    pinned.clear();
    try {
      show(present);
    } finally {
      unwrittenNow.forEach(Buffer::setUnwritten);
      own.values().forEach(Buffer::release);
      synchronized (archive) {
        existing.values().forEach(SavedBytes::release);
        present.release();
        archive.endVisit();
      }
    }
  }
}
