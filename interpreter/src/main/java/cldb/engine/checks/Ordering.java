package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.NdRange;

/**
 * Which earlier accesses to one kind of memory, local or global, happen before the running
 * work-item's next one.
 *
 * <p>A launch runs in one order, so a single clock does for vector clocks. It ticks when a group
 * starts, and at each barrier and fence with this memory's flag. An access is ordered if it is the
 * work-item's own, or is its group's and older than the last barrier, or is older than a fence that
 * an atomic operation has told the work-item of. The last rule covers more than the fencing
 * work-item's own accesses, so it can hide a race, but it never makes one up.
 */
final class Ordering {
  private static final int NOW = 0;
  private static final int GROUP_START = 1;
  private static final int LAST_BARRIER = 2;

  /** The latest time that any work-item of the group has acquired. */
  private static final int ACQUIRED_BY_ANY = 3;

  /** What that was at the last barrier, which told the whole group. */
  private static final int ACQUIRED_BY_ALL = 4;

  private static final int ACQUIRED_BY_ITEM = 5;
  private static final int FENCED_BY_ITEM = ACQUIRED_BY_ITEM + NdRange.MAX_GROUP_SIZE;

  private final boolean local;
  private final int fenceFlags;
  private final ShadowArray state;
  private final ShadowArray groupStarts;

  Ordering(ShadowMemory memory, boolean local, int fenceFlags) {
    this.local = local;
    this.fenceFlags = fenceFlags;
    state = new ShadowArray(memory);
    groupStarts = new ShadowArray(memory);
  }

  long now() {
    return state.get(NOW);
  }

  boolean isOrdered(long stamp, int localIndex) {
    long time = Stamps.time(stamp);
    boolean synchronizedInGroup =
        isFromEarlierGroup(stamp)
            ? local
            : Stamps.localIndex(stamp) == localIndex || time < state.get(LAST_BARRIER);
    return synchronizedInGroup
        || time < state.get(ACQUIRED_BY_ALL)
        || time < state.get(ACQUIRED_BY_ITEM + localIndex);
  }

  boolean isFromEarlierGroup(long stamp) {
    return Stamps.time(stamp) < state.get(GROUP_START);
  }

  /** The linear id of the group that made an access, which is at most the running one's. */
  long groupOf(long stamp, long running) {
    long low = 0;
    long high = running;
    while (!local && low < high) {
      long middle = (low + high + 1) >>> 1;
      if (groupStarts.get(middle) <= Stamps.time(stamp)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return high;
  }

  void beginWorkItem(WorkItemContext item) {
    int index = item.localLinearId();
    if (index == 0) {
      long start = tick(item);
      state.set(item, GROUP_START, start);
      reset(item, LAST_BARRIER);
      reset(item, ACQUIRED_BY_ANY);
      reset(item, ACQUIRED_BY_ALL);
      if (!local) {
        groupStarts.set(item, item.groupLinearId(), start);
      }
    }
    reset(item, ACQUIRED_BY_ITEM + index);
    reset(item, FENCED_BY_ITEM + index);
  }

  /** The whole group has passed a barrier. */
  void barrier(WorkItemContext item, int flags) {
    state.raise(item, ACQUIRED_BY_ALL, state.get(ACQUIRED_BY_ANY));
    if ((flags & fenceFlags) != 0) {
      state.set(item, LAST_BARRIER, tick(item));
    }
  }

  void fence(WorkItemContext item, int flags) {
    if ((flags & fenceFlags) != 0) {
      state.set(item, FENCED_BY_ITEM + item.localLinearId(), tick(item));
    }
  }

  /** The time before which the work-item's accesses are published by its atomic writes. */
  long released(WorkItemContext item) {
    return Math.max(state.get(FENCED_BY_ITEM + item.localLinearId()), state.get(LAST_BARRIER));
  }

  void acquire(WorkItemContext item, long time) {
    state.raise(item, ACQUIRED_BY_ITEM + item.localLinearId(), time);
    state.raise(item, ACQUIRED_BY_ANY, time);
  }

  private long tick(WorkItemContext item) {
    state.set(item, NOW, now() + 1);
    return now();
  }

  private void reset(WorkItemContext item, int field) {
    if (state.get(field) != 0) {
      state.set(item, field, 0);
    }
  }
}
