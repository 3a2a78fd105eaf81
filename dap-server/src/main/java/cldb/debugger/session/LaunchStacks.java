package cldb.debugger.session;

import cldb.platform.stack.HostStack;
import java.util.ArrayList;
import java.util.List;

/** Where the host enqueued each of a run's latest launches. Safe for any thread. */
final class LaunchStacks {
  /** Launches from one place share their stack, so this takes a few megabytes at most. */
  private static final int KEPT = 1 << 20;

  private final List<HostStack> ring = new ArrayList<>();
  private long latest;

  /** Launches come in the order of their numbers. */
  synchronized void add(long launch, HostStack stack) {
    while (ring.size() <= launch % KEPT) {
      ring.add(HostStack.NONE);
    }
    ring.set((int) (launch % KEPT), stack);
    latest = launch;
  }

  synchronized HostStack of(long launch) {
    boolean isKept = launch > 0 && launch <= latest && launch > latest - KEPT;
    return isKept ? ring.get((int) (launch % KEPT)) : HostStack.NONE;
  }
}
