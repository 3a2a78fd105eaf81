package cldb.engine.exec;

import cldb.engine.fault.WorkItemId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Notices, once, a work-item that keeps doing the same thing for a second. */
final class StallWatch {
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);
  private static final int TURNS_BETWEEN_LOOKS = 1 << 16;

  private int turnsToLook = TURNS_BETWEEN_LOOKS;
  private @Nullable WorkItemId seen;
  private long since;
  private boolean told;

  /** Counts a turn, and tells whether it is time to point the work-item out. */
  boolean stalls(GroupContext item) {
    if (told || --turnsToLook > 0) {
      return false;
    }
    boolean isSame = item.id().equals(seen);
    // In a loop with a meeting, it comes again within a round.
    if (!isSame && -turnsToLook < item.groupSize()) {
      return false;
    }
    turnsToLook = TURNS_BETWEEN_LOOKS;
    if (!isSame) {
      seen = item.id();
      since = System.nanoTime();
    }
    told = System.nanoTime() - since > PATIENCE;
    return told;
  }
}
