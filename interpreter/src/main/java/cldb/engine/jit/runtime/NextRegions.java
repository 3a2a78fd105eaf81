package cldb.engine.jit.runtime;

/**
 * What a row of work-items says about where to go on: the OR, over them, of the next region's
 * number in the low half and of its complement in the high half. Rows are joined by OR too. All
 * agree when the halves have no bit in common.
 */
public final class NextRegions {
  public static final int HALF_BITS = 16;
  public static final int REGION_MASK = (1 << HALF_BITS) - 1;

  /** The region at the kernel's start. */
  static final int FIRST = 0;

  /** Nothing leads back to the first region, so a vote for it means the end. */
  public static final int FINISHED = FIRST;

  /** From a row that fails the test before its loop, and has not run. No vote is like it. */
  public static final int REFUSED = 0;

  private NextRegions() {}

  /** That of one work-item. */
  static int of(int region) {
    return region | (region ^ REGION_MASK) << HALF_BITS;
  }

  static boolean isUnanimous(int vote) {
    return (vote & vote >>> HALF_BITS) == 0;
  }

  static int winner(int unanimous) {
    return unanimous & REGION_MASK;
  }
}
