package cldb.platform.history;

import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;

/** A memory that lives: its latest copy, and where it may have changed since. */
final class TrackedMemory {
  final LoggedMemory memory;

  /** Whether a real device has computed some of it since it was last kept for the engine. */
  boolean isFromDevice;

  private SavedBytes latest;
  private Stretch changed = Stretch.NONE;

  TrackedMemory(LoggedMemory memory) {
    this.memory = memory;
    this.latest = new SavedBytes(memory.size());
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
  SavedBytes keep(BlockStore store) {
    if (changed.size() > 0) {
      MemorySegment bytes = memory.toRead(0, memory.size());
      SavedBytes next = latest.changedTo(bytes, changed, store);
      latest.release();
      latest = next;
      changed = Stretch.NONE;
    }
    return latest.retain();
  }

  /** Gives back what it has kept. */
  void forget() {
    latest.release();
    latest = new SavedBytes(memory.size());
    changedAll();
  }
}
