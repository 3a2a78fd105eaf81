package cldb.platform.history;

import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;

/** A memory that lives: its latest copy, and where it may have changed since. */
final class Track {
  final LoggedMemory memory;

  /** Whether a real device has computed some of it since it was last kept for the engine. */
  boolean isFromDevice;

  private Contents latest;
  private Stretch changed = Stretch.NONE;

  Track(LoggedMemory memory) {
    this.memory = memory;
    this.latest = new Contents(memory.size());
    if (memory.garbage().isPresent()) {
      changedAll();
    }
  }

  void changed(Stretch stretch) {
    changed = changed.and(stretch);
  }

  void changedAll() {
    changed = new Stretch(0, memory.size());
  }

  long changedBytes() {
    return changed.size();
  }

  /** Its contents now, which the caller releases. */
  Contents keep(BlockStore store) {
    if (changed.size() > 0) {
      MemorySegment bytes = memory.toRead(0, memory.size());
      Contents next = latest.changedTo(bytes, changed, store);
      latest.release();
      latest = next;
      changed = Stretch.NONE;
    }
    return latest.retain();
  }

  /** Gives back what it has kept. */
  void forget() {
    latest.release();
    latest = new Contents(memory.size());
    changedAll();
  }
}
