package cldb.engine.memory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of offsets, kept as the runs that it is made of. It never changes. */
public final class ByteRanges {
  public static final ByteRanges NONE = new ByteRanges(new long[0]);

  /** The start and the end of each run, strictly rising. */
  private final long[] bounds;

  private interface Rule {
    boolean keeps(boolean inFirst, boolean inSecond);
  }

  /** Gathers runs in any order. They may overlap. */
  public static final class Builder {
    private long[] starts = new long[4];
    private long[] ends = new long[4];
    private int count;

    public void add(long from, long to) {
      if (from >= to) {
        return;
      }
      if (count > 0 && from >= starts[count - 1] && from <= ends[count - 1]) {
        ends[count - 1] = Math.max(ends[count - 1], to);
        return;
      }
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
      }
      starts[count] = from;
      ends[count++] = to;
    }

    /** A union does not depend on which end belongs to which start, so they are sorted apart. */
    public ByteRanges build() {
      Arrays.sort(starts, 0, count);
      Arrays.sort(ends, 0, count);
      long[] bounds = new long[2 * count];
      int length = 0;
      for (int i = 0; i < count; i++) {
        if (length == 0 || starts[i] > bounds[length - 1]) {
          bounds[length] = starts[i];
          length += 2;
        }
        bounds[length - 1] = ends[i];
      }
      return new ByteRanges(Arrays.copyOf(bounds, length));
    }
  }

  private ByteRanges(long[] bounds) {
    this.bounds = bounds;
  }

  /** From one offset up to another, which is left out. */
  public static ByteRanges of(long from, long to) {
    return from < to ? new ByteRanges(new long[] {from, to}) : NONE;
  }

  public boolean isEmpty() {
    return bounds.length == 0;
  }

  public int runs() {
    return bounds.length / 2;
  }

  public long start(int run) {
    return bounds[2 * run];
  }

  public long end(int run) {
    return bounds[2 * run + 1];
  }

  public boolean contains(long offset) {
    return boundsUpTo(offset) % 2 == 1;
  }

  /** Whether it has an offset from one up to another, which is left out. */
  public boolean meets(long from, long to) {
    int passed = boundsUpTo(from);
    return from < to && (passed % 2 == 1 || (passed < bounds.length && bounds[passed] < to));
  }

  public ByteRanges plus(ByteRanges other) {
    return other.isEmpty() ? this : combine(other, (first, second) -> first || second);
  }

  public ByteRanges minus(ByteRanges other) {
    return isNear(other) ? combine(other, (first, second) -> first && !second) : this;
  }

  public ByteRanges within(ByteRanges other) {
    return isNear(other)
        ? combine(other.runsAmong(this), (first, second) -> first && second)
        : NONE;
  }

  /** Leaves out the runs that lie before or behind all of another set, which is not empty. */
  private ByteRanges runsAmong(ByteRanges other) {
    int from = boundsUpTo(other.start(0)) & ~1;
    int to = (boundsUpTo(other.end(other.runs() - 1)) + 1) & ~1;
    return to - from == bounds.length ? this : new ByteRanges(Arrays.copyOfRange(bounds, from, to));
  }

  private boolean isNear(ByteRanges other) {
    return !other.isEmpty() && meets(other.start(0), other.end(other.runs() - 1));
  }

  private int boundsUpTo(long offset) {
    int found = Arrays.binarySearch(bounds, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private ByteRanges combine(ByteRanges other, Rule rule) {
    long[] result = new long[bounds.length + other.bounds.length];
    int length = 0;
    int mine = 0;
    int theirs = 0;
    while (mine + theirs < result.length) {
      long at = Math.min(boundAt(mine), other.boundAt(theirs));
      mine += mine < bounds.length && bounds[mine] == at ? 1 : 0;
      theirs += theirs < other.bounds.length && other.bounds[theirs] == at ? 1 : 0;
      if (rule.keeps(mine % 2 == 1, theirs % 2 == 1) != (length % 2 == 1)) {
        result[length++] = at;
      }
    }
    return new ByteRanges(Arrays.copyOf(result, length));
  }

  private long boundAt(int index) {
    return index < bounds.length ? bounds[index] : Long.MAX_VALUE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteRanges that && Arrays.equals(bounds, that.bounds);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bounds);
  }

  /** As in "bytes 8..15", which names the first run and hints at the others. */
  @Override
  public String toString() {
    if (isEmpty()) {
      return "no bytes";
    }
    String first = end(0) - start(0) == 1 ? "byte " : "bytes " + start(0) + "..";
    return first + (end(0) - 1) + (runs() > 1 ? " and more" : "");
  }
}
