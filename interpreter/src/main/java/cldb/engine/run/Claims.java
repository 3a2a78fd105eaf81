package cldb.engine.run;

import cldb.engine.run.OrderedOutput.Stretch;

/**
 * Deals a wave's groups out to its threads, in order and in stretches. A wave with a time limit
 * takes as many groups as fit, in stretches that each thread sizes by the clock.
 */
final class Claims {
  static final long NO_LIMIT = Long.MAX_VALUE;

  /** Enough to even out groups of unequal length, and few enough to cost nothing. */
  private static final long STRETCHES_PER_THREAD = 32;

  /** The same for a wave with a time limit. */
  private static final long STRETCH_NANOS = 600_000;

  private static final long GROWTH = 16;
  private static final long LEAST_GROUPS_PER_THREAD = 4;

  private final long first;
  private final int threads;
  private final long limitNanos;
  private final long started = System.nanoTime();
  private long unclaimed;
  private long end;

  /** How many threads have seen that the time is up. */
  private int late;

  Claims(long first, long end, int threads, long limitNanos) {
    this.first = first;
    this.end = end;
    this.threads = threads;
    this.limitNanos = limitNanos;
    unclaimed = first;
  }

  /** The group after the last that has been dealt out. */
  synchronized long end() {
    return unclaimed;
  }

  /** One thread's. */
  final class Claimant {
    private long length;
    private long claimedAt;
    private boolean isLate;

    /** An empty stretch when there is no more. */
    Stretch next() {
      synchronized (Claims.this) {
        length =
            limitNanos == NO_LIMIT
                ? (end - first) / (threads * STRETCHES_PER_THREAD)
                : byTheClock();
        length = Math.min(Math.max(1, length), end - unclaimed);
        unclaimed += length;
        return new Stretch(unclaimed - length, unclaimed);
      }
    }

    private long byTheClock() {
      long now = System.nanoTime();
      double growth = Math.min(GROWTH, STRETCH_NANOS / (1.0 + now - claimedAt));
      claimedAt = now;
      // While one thread is held up in a long stretch, the others may as well go on.
      if (!isLate && now - started > limitNanos) {
        isLate = true;
        if (++late == threads) {
          long each = Math.max(LEAST_GROUPS_PER_THREAD, Math.ceilDiv(unclaimed - first, threads));
          end = Math.min(end, first + each * threads);
        }
      }
      long wanted = (long) (length * (isLate ? Math.min(growth, 0.5) : growth));
      return Math.min(wanted, (end - unclaimed) / threads);
    }
  }
}
