package cldb.engine.exec;

import cldb.engine.exec.LaunchMemory.Entry;
import cldb.engine.memory.SvmSpace;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a launch's shared virtual memory by address. */
final class SvmEntries {
  static final SvmEntries NONE = new SvmEntries(List.of());

  /** Allocations mostly lie so far apart that each has its stretches of addresses to itself. */
  private static final int STRETCH_BITS = 30;

  /** In the order of their addresses. */
  final List<Entry> all;

  private final long[] starts;

  /** A first guess, by the low bits of a stretch's number. Its length is a power of two. */
  private final @Nullable Entry[] byStretch;

  SvmEntries(List<Entry> all) {
    this.all = all;
    starts = new long[all.size()];
    byStretch = new Entry[Integer.highestOneBit(8 * all.size() + 32)];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = all.get(i).allocation.pointer();
      for (long at = starts[i] >>> STRETCH_BITS; at <= end(i) >>> STRETCH_BITS; at++) {
        byStretch[(int) at & byStretch.length - 1] = all.get(i);
      }
    }
  }

  /** The one that an address lies in, or else the one in whose margin it lies. */
  @Nullable Entry near(long address) {
    Entry guess = byStretch[(int) (address >>> STRETCH_BITS) & byStretch.length - 1];
    return guess != null && guess.allocation.contains(guess.allocation.offsetOf(address), 1)
        ? guess
        : search(address);
  }

  private @Nullable Entry search(long address) {
    int before = lastFrom(address);
    long behind = before < 0 ? Long.MAX_VALUE : address - end(before);
    if (behind < 0) {
      return all.get(before);
    }
    long ahead = before + 1 == starts.length ? Long.MAX_VALUE : starts[before + 1] - address;
    int nearest = behind < ahead ? before : before + 1;
    return nearest < starts.length && Math.min(behind, ahead) < SvmSpace.margin(starts[nearest])
        ? all.get(nearest)
        : null;
  }

  /** Whether offsets in this range lead from the allocation at an index into another. */
  boolean reachesOther(int index, long from, long to) {
    return (index > 0 && starts[index] + from < end(index - 1))
        || (index + 1 < starts.length && starts[index] + to > starts[index + 1]);
  }

  private int lastFrom(long address) {
    int found = Arrays.binarySearch(starts, address);
    return found >= 0 ? found : -found - 2;
  }

  private long end(int index) {
    return starts[index] + all.get(index).allocation.size();
  }
}
