package cldb.engine.exec;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Asks running groups to look up from their loops and call {@link Monitor#halting}. Any thread may
 * raise it.
 */
public final class HaltFlag {
  private final Set<Runnable> stoppers = ConcurrentHashMap.newKeySet();
  private volatile boolean raised;
  private volatile @Nullable HaltFlag follower;

  public boolean isRaised() {
    return raised;
  }

  public void raise() {
    raised = true;
    for (Runnable stopper : stoppers) {
      stopper.run();
    }
    HaltFlag other = follower;
    if (other != null) {
      other.raise();
    }
  }

  /**
   * For work that cannot look at the flag. The stopper runs on any thread if the flag is up or goes
   * up meanwhile, and may come just too late.
   */
  public void watchOver(Runnable work, Runnable stopper) {
    stoppers.add(stopper);
    try {
      if (raised) {
        stopper.run();
      }
      work.run();
    } finally {
      stoppers.remove(stopper);
    }
  }

  public void lower() {
    raised = false;
  }

  /**
   * A new flag that goes up with this one, and takes the place of the last such flag. Threads stop
   * each other with it, and leave this one as it is.
   */
  public HaltFlag follower() {
    HaltFlag other = new HaltFlag();
    follower = other;
    if (raised) {
      other.raise();
    }
    return other;
  }
}
