package cldb.debugger.session;

import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.engine.fault.WorkItemId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The few work-items that are shown as threads, out of millions. */
final class ThreadList {
  static final DebugThread HOST = new DebugThread(1, "host", null, false);

  /** With the visited ones and the host, well inside the 64 threads that editors cope with. */
  private static final int MAX_PINNED = 48;

  private static final int MAX_VISITED = 8;

  private final SequencedMap<WorkItemId, Integer> ids = new LinkedHashMap<>();
  private final Set<WorkItemId> pinned = new HashSet<>();
  private @Nullable WorkItemId focused;
  private boolean hasHost;
  private LaunchStacks launchStacks = new LaunchStacks();
  private int lastId = HOST.id();

  synchronized void startRun(boolean withHost) {
    hasHost = withHost;
    launchStacks = new LaunchStacks();
    focused = null;
    ids.keySet().retainAll(pinned);
  }

  /** What the host's thread was doing at each launch of this run. */
  synchronized LaunchStacks launchStacks() {
    return launchStacks;
  }

  /** The work-item of the latest stop. */
  synchronized @Nullable WorkItemId focused() {
    return focused;
  }

  synchronized DebugThread focus(WorkItemId workItem) {
    focused = workItem;
    ids.putLast(workItem, idOf(workItem));
    forgetOldest();
    return thread(workItem);
  }

  synchronized void pin(WorkItemId workItem, boolean pin) {
    if (!pin) {
      pinned.remove(workItem);
      forgetOldest();
    } else if (pinned.size() < MAX_PINNED || pinned.contains(workItem)) {
      pinned.add(workItem);
      idOf(workItem);
    } else {
      throw new DebugException(
          "at most " + MAX_PINNED + " work-items can be pinned; unpin one first");
    }
  }

  synchronized List<DebugThread> all() {
    var threads = new ArrayList<DebugThread>();
    ids.keySet().forEach(workItem -> threads.add(thread(workItem)));
    threads.sort(Comparator.comparingInt(DebugThread::id));
    if (hasHost) {
      threads.add(HOST);
    } else if (threads.isEmpty()) {
      // An editor can only pause a thread.
      threads.add(new DebugThread(HOST.id(), "kernel", null, false));
    }
    return threads;
  }

  DebugThread byId(int id) {
    return all().stream()
        .filter(thread -> thread.id() == id)
        .findFirst()
        .orElseThrow(() -> new DebugException("there is no thread " + id));
  }

  private int idOf(WorkItemId workItem) {
    return ids.computeIfAbsent(workItem, _ -> ++lastId);
  }

  private DebugThread thread(WorkItemId workItem) {
    boolean isPinned = pinned.contains(workItem);
    return new DebugThread(
        idOf(workItem), "work-item " + workItem + (isPinned ? ", pinned" : ""), workItem, isPinned);
  }

  private void forgetOldest() {
    ids.keySet().stream()
        .filter(workItem -> !pinned.contains(workItem) && !workItem.equals(focused))
        .limit(Math.max(0, ids.size() - pinned.size() - MAX_VISITED))
        .toList()
        .forEach(ids::remove);
  }
}
