package cldb.engine.memory;

import java.util.BitSet;
import java.util.OptionalInt;

/** Hands out ids in turn, so that one which is given back stays unused for as long as it can. */
final class IdRange {
  private final int first;
  private final int size;
  private final String holders;
  private final BitSet taken = new BitSet();
  private int next;

  /** The ids from {@code first} up to {@code end}, for what a message calls {@code holders}. */
  IdRange(int first, int end, String holders) {
    this.first = first;
    this.size = end - first;
    this.holders = holders;
  }

  /** Gives the first of so many ids in a row. */
  int take(int count) {
    return tryToTake(count)
        .orElseThrow(
            () ->
                new ResourceException("at most %d %s can exist at once".formatted(size, holders)));
  }

  /** The same; empty if there is no such row. */
  OptionalInt tryToTake(int count) {
    int start = freeFrom(next, count);
    if (start + count > size) {
      start = freeFrom(0, count);
    }
    if (start + count > size) {
      return OptionalInt.empty();
    }
    taken.set(start, start + count);
    next = start + count;
    return OptionalInt.of(first + start);
  }

  private int freeFrom(int from, int count) {
    int start = taken.nextClearBit(from);
    for (int gap; count > 1 && (gap = taken.get(start, start + count).length()) > 0; ) {
      start = taken.nextClearBit(start + gap);
    }
    return start;
  }

  void continueAt(int id) {
    next = id - first;
  }

  void giveBack(int id) {
    taken.clear(id - first);
  }
}
