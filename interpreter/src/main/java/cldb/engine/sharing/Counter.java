package cldb.engine.sharing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A positive stride times any number from 0 to {@code last}, such as a loop's counter. */
record Counter(long stride, long last) implements Comparable<Counter> {
  private static final int MAX_KEPT_APART = 6;

  long reach() {
    return stride * last;
  }

  /** Few counters that give all the sums of these, the finest first. */
  static List<Counter> tidy(List<Counter> counters) {
    List<Counter> sorted = new ArrayList<>(counters);
    Collections.sort(sorted);
    List<Counter> kept = new ArrayList<>();
    for (Counter next : sorted) {
      Counter finer = kept.isEmpty() ? null : kept.getLast();
      if (finer != null && (finer.runsInto(next) || kept.size() == MAX_KEPT_APART)) {
        long stride = gcd(finer.stride, next.stride);
        kept.set(kept.size() - 1, new Counter(stride, (finer.reach() + next.reach()) / stride));
      } else if (next.last > 0) {
        kept.add(next);
      }
    }
    return kept;
  }

  private boolean runsInto(Counter next) {
    return next.last > 0 && next.stride <= reach() + (next.stride % stride == 0 ? stride : 0);
  }

  /** Counters that give the sums of either list. Both must be tidy. */
  static List<Counter> covering(List<Counter> some, List<Counter> others) {
    List<Counter> unmatched = new ArrayList<>(some);
    List<Counter> all = new ArrayList<>();
    for (Counter other : others) {
      int at = Collections.binarySearch(unmatched, other);
      long last = at < 0 ? 0 : unmatched.remove(at).last;
      all.add(new Counter(other.stride, Math.max(last, other.last)));
    }
    all.addAll(unmatched);
    return all;
  }

  static long gcd(long a, long b) {
    return b == 0 ? Math.abs(a) : gcd(b, a % b);
  }

  @Override
  public int compareTo(Counter other) {
    return Long.compare(stride, other.stride);
  }
}
