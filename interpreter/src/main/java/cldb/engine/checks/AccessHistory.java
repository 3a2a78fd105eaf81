package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;

/**
 * The accesses of one kind to one buffer that a later access may still race with.
 *
 * <p>Each cell keeps two stamps, so that whichever work-item comes next, one of them is another's.
 * Whole words and single bytes have cells of their own, so bytes cost memory only where they are
 * used.
 */
final class AccessHistory {
  private static final int WORD_BITS = 2;
  private static final int WORD_MASK = (1 << WORD_BITS) - 1;

  private record Cells(ShadowArray first, ShadowArray second) {
    Cells(ShadowMemory memory) {
      this(new ShadowArray(memory), new ShadowArray(memory));
    }
  }

  private final Ordering ordering;
  private final boolean keepsLatest;
  private final Cells words;
  private final Cells bytes;

  /** Writes that do not race are all ordered, so of them only the latest is kept. */
  AccessHistory(ShadowMemory memory, Ordering ordering, boolean keepsLatest) {
    this.ordering = ordering;
    this.keepsLatest = keepsLatest;
    words = new Cells(memory);
    bytes = new Cells(memory);
  }

  /** The stamp of an access to these bytes that is not ordered before the work-item, or 0. */
  long concurrent(long start, long size, int localIndex, long horizon) {
    long last = start + size - 1;
    long found = concurrent(words, start >> WORD_BITS, last >> WORD_BITS, localIndex, horizon);
    return found != 0 ? found : concurrent(bytes, start, last, localIndex, horizon);
  }

  void add(WorkItemContext item, long start, long size, long stamp) {
    boolean inWords = ((start | size) & WORD_MASK) == 0;
    Cells cells = inWords ? words : bytes;
    int shift = inWords ? WORD_BITS : 0;
    int localIndex = Stamps.localIndex(stamp);
    long horizon = ordering.horizon(localIndex, false);
    for (long cell = start >> shift; cell < (start + size) >> shift; cell++) {
      long kept = keepsLatest ? 0 : cells.first().get(cell);
      if (kept == 0 || ordering.isOrdered(kept, localIndex, horizon)) {
        cells.first().set(item, cell, stamp);
      } else if (!ordering.isFromEarlierGroup(kept)) {
        cells.second().set(item, cell, stamp);
      }
    }
  }

  private long concurrent(Cells cells, long first, long last, int localIndex, long horizon) {
    if (cells.first().isUntouched()) {
      return 0;
    }
    for (long cell = first; cell <= last; cell++) {
      long stamp = cells.first().get(cell);
      if (stamp == 0) {
        continue;
      }
      if (!ordering.isOrdered(stamp, localIndex, horizon)) {
        return stamp;
      }
      stamp = cells.second().get(cell);
      if (stamp != 0 && !ordering.isOrdered(stamp, localIndex, horizon)) {
        return stamp;
      }
    }
    return 0;
  }
}
