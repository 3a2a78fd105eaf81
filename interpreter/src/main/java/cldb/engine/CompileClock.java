package cldb.engine;

/**
 * The time that each thread has spent compiling kernels in the middle of launches. A device
 * compiles before, so a host that times its launches must not be told of it.
 */
public final class CompileClock {
  private static final ThreadLocal<Long> SPENT = new ThreadLocal<>();

  private CompileClock() {}

  /** This thread's total so far. */
  public static long nanoseconds() {
    Long spent = SPENT.get();
    return spent == null ? 0 : spent;
  }

  /** Counts the time since a reading of {@link System#nanoTime}. */
  public static void addSince(long start) {
    SPENT.set(nanoseconds() + System.nanoTime() - start);
  }
}
