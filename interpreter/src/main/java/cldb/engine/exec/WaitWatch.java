package cldb.engine.exec;

import cldb.engine.fault.WorkItemId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the user, once, of a work-item that stays in one of the {@link WaitingLoops}. */
final class WaitWatch {
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);
  private static final int TURNS_BETWEEN_LOOKS = 1 << 16;

  private int turnsToLook = TURNS_BETWEEN_LOOKS;
  private @Nullable WorkItemId waiting;
  private long since;
  private boolean told;

  void turn(GroupContext item, Monitor monitor) {
    if (told || --turnsToLook > 0) {
      return;
    }
    // Whole rounds, so that a loop with a barrier shows the same work-item each time.
    turnsToLook = Math.ceilDiv(TURNS_BETWEEN_LOOKS, item.groupSize()) * item.groupSize();
    if (!item.id().equals(waiting)) {
      waiting = item.id();
      since = System.nanoTime();
    } else if (System.nanoTime() - since > PATIENCE) {
      told = true;
      monitor.notice(
          item.span()
              + ": work-item "
              + waiting
              + " spins here, waiting for memory to change. Work-items run one after another,"
              + " each as far as its next barrier, so if it waits for a later one it waits for"
              + " ever; OpenCL does not promise that they run side by side.");
    }
  }
}
