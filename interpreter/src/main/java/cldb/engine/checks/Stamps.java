package cldb.engine.checks;

import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;

/** One access in a long: its time, its work-item's place in the group, and its site. 0 is none. */
final class Stamps {
  private static final int SITE_BITS = 19;
  private static final int ITEM_BITS = Integer.numberOfTrailingZeros(NdRange.MAX_GROUP_SIZE);

  static final int SITES = 1 << SITE_BITS;

  private static final long LAST_TIME = -1L >>> (ITEM_BITS + SITE_BITS);

  private Stamps() {}

  /** A time that wrapped around would make recent accesses look like those of earlier groups. */
  static long after(long time) {
    if (time == LAST_TIME) {
      throw new ResourceException(
          "the race check follows at most "
              + LAST_TIME
              + " work-groups, barriers and fences in a launch");
    }
    return time + 1;
  }

  static long of(long time, int localIndex, int site) {
    return (time << ITEM_BITS | localIndex) << SITE_BITS | site;
  }

  static long time(long stamp) {
    return stamp >>> (ITEM_BITS + SITE_BITS);
  }

  static int localIndex(long stamp) {
    return (int) (stamp >>> SITE_BITS) & (NdRange.MAX_GROUP_SIZE - 1);
  }

  static int site(long stamp) {
    return (int) stamp & (SITES - 1);
  }
}
