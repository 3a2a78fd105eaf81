package cldb.engine.exec;

import cldb.engine.fault.WorkItemId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the user, once, of a work-item that stays in one of the {@link WaitingLoops}. */
final class WaitWatch {
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);
  private static final int TURNS_BETWEEN_LOOKS = 1 << 16;

  private int turns;
  private @Nullable WorkItemId waiting;
  private long since;
  private boolean told;

  void turn(GroupContext item, Monitor monitor) {
    if (++turns % TURNS_BETWEEN_LOOKS != 0 || told) {
      return;
    }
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
