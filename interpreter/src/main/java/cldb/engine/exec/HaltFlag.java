package cldb.engine.exec;

import org.jspecify.annotations.Nullable;

/**
 * Asks running groups to look up from their loops and call {@link Monitor#halting}. Any thread may
 * raise it.
 */
public final class HaltFlag {
  private volatile boolean raised;
  private volatile @Nullable HaltFlag follower;

  public boolean isRaised() {
    return raised;
  }

  public void raise() {
    raised = true;
    HaltFlag other = follower;
    if (other != null) {
      other.raise();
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
