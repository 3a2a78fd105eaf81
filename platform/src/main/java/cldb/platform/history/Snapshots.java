package cldb.platform.history;

import cldb.platform.log.LoggedMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The snapshots of a run, with gaps that grow with age, but never beyond a small part of it. */
final class Snapshots {
  /** Beyond a quarter of the run, age makes no gap wider. */
  private static final int AGE_LIMIT_PARTS = 4;

  private final List<Snapshot> kept = new ArrayList<>();

  /**
   * All memories, just before the step at a position.
   *
   * @param work about how many nanoseconds it takes to get there from the start of the run
   */
  record Snapshot(long position, long work, Map<LoggedMemory, SavedBytes> contents) {
    void release() {
      contents.values().forEach(SavedBytes::release);
    }
  }

  int count() {
    return kept.size();
  }

  Snapshot oldest() {
    return kept.getFirst();
  }

  void add(Snapshot snapshot) {
    kept.add(snapshot);
  }

  /** The latest that is not after a position. */
  Snapshot upTo(long position) {
    return kept.reversed().stream()
        .filter(snapshot -> snapshot.position() <= position)
        .findFirst()
        .orElseThrow();
  }

  /** Drops the one whose loss opens the smallest gap for its age. There must be three. */
  void thin() {
    long now = kept.getLast().work();
    double ageLimit = (double) (now - oldest().work()) / AGE_LIMIT_PARTS;
    int best = 1;
    double least = Double.MAX_VALUE;
    for (int i = 1; i < kept.size() - 1; i++) {
      long gap = kept.get(i + 1).work() - kept.get(i - 1).work();
      double loss = gap / (1 + Math.min(ageLimit, (double) (now - kept.get(i).work())));
      if (loss < least) {
        least = loss;
        best = i;
      }
    }
    kept.remove(best).release();
  }

  void dropOldest() {
    kept.removeFirst().release();
  }

  void clear() {
    kept.forEach(Snapshot::release);
    kept.clear();
  }
}
