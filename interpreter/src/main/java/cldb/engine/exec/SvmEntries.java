package cldb.engine.exec;

import cldb.engine.exec.LaunchMemory.Entry;
import cldb.engine.memory.SvmSpace;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a launch's shared virtual memory by address. */
final class SvmEntries {
  static final SvmEntries NONE = new SvmEntries(List.of());

  /** In the order of their addresses. */
  final List<Entry> all;

  private final long[] starts;

  SvmEntries(List<Entry> all) {
    this.all = all;
    starts = new long[all.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = all.get(i).allocation.pointer();
    }
  }

  /** The one that an address lies in, or else the one in whose margin it lies. */
  @Nullable Entry near(long address) {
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
