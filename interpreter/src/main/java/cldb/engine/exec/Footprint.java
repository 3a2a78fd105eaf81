package cldb.engine.exec;

import cldb.engine.memory.Pointers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The addresses that some work-groups have read and written, as one range for each argument. Groups
 * whose footprints do not collide give the same result in any order.
 */
public final class Footprint {
  private static final int BOUNDS_PER_SLOT = 4;
  private static final int WRITES = 2;

  /** For each slot: the lowest and the end of its reads, then of its writes. */
  private final long[] bounds;

  /** All the program's own variables count as the byte at address 0, which every group reads. */
  private boolean wroteProgramVariable;

  /** From {@code start} up to {@code end}. */
  public record Range(long start, long end, boolean isWrite) {
    public boolean collidesWith(Range other) {
      return (isWrite || other.isWrite) && start < other.end && other.start < end;
    }
  }

  public Footprint(int arguments) {
    bounds = new long[BOUNDS_PER_SLOT * (Pointers.FIRST_ARGUMENT + arguments)];
    clear();
  }

  public void clear() {
    Arrays.setAll(bounds, index -> index % 2 == 0 ? Long.MAX_VALUE : 0);
    wroteProgramVariable = false;
  }

  public void add(int slot, boolean isWrite, long address, long size) {
    int at = BOUNDS_PER_SLOT * slot + (isWrite ? WRITES : 0);
    if (at >= bounds.length) {
      wroteProgramVariable |= isWrite;
      return;
    }
    if (address < bounds[at]) {
      bounds[at] = address;
    }
    if (address + size > bounds[at + 1]) {
      bounds[at + 1] = address + size;
    }
  }

  List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    for (int at = 0; at < bounds.length; at += 2) {
      if (bounds[at] < bounds[at + 1]) {
        ranges.add(new Range(bounds[at], bounds[at + 1], at % BOUNDS_PER_SLOT == WRITES));
      }
    }
    ranges.add(new Range(0, 1, wroteProgramVariable));
    return ranges;
  }
}
