package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.RawMemory;
import cldb.engine.schedule.Schedule;

/**
 * Which earlier accesses to one kind of memory, local or global, happen before the running
 * work-item's next one.
 *
 * <p>A launch runs in one order, so a single clock does for vector clocks. It ticks when a group
 * starts, and at each barrier and fence with this memory's flag. An access is ordered if it is the
 * work-item's own, or is its group's and older than the last barrier, or is older than a fence that
 * an atomic operation has told the work-item of. An earlier group's access must also have been
 * published by that group. The last rule covers more than the fencing work-item's own accesses, so
 * it can hide a race, but it never makes one up.
 *
 * <p>An access by a lane of the same sub-group is also ordered if it is older than a horizon, which
 * sub-group barriers and lockstep move.
 */
final class Ordering {
  private static final int NOW = 0;
  private static final int GROUP_START = 1;
  private static final int LAST_BARRIER = 2;

  /** The latest time that any work-item of the group has acquired. */
  private static final int ACQUIRED_BY_ANY = 3;

  /** What that was at the last barrier, which told the whole group. */
  private static final int ACQUIRED_BY_ALL = 4;

  /** How many groups have been followed, which leaves out those that {@code spot-check} skips. */
  private static final int GROUP = 5;

  /** When the latest round began in which lanes went on from a meeting of their sub-group. */
  private static final int ROUND_START = 6;

  private static final int ACQUIRED_BY_ITEM = 7;
  private static final int FENCED_BY_ITEM = ACQUIRED_BY_ITEM + NdRange.MAX_GROUP_SIZE;

  /** The same for the fences whose scope reaches other groups. */
  private static final int WIDELY_FENCED_BY_ITEM = FENCED_BY_ITEM + NdRange.MAX_GROUP_SIZE;

  private static final long FIELDS = WIDELY_FENCED_BY_ITEM + NdRange.MAX_GROUP_SIZE;

  private final ShadowMemory memory;
  private final boolean local;
  private final int fenceFlags;
  private final Buffer state;
  private final long stateAddress;
  private final ShadowArray groupStarts;
  private final ShadowArray groupIds;

  /** For each group, the time before which its atomic writes have published its accesses. */
  private final ShadowArray published;

  private final Schedule schedule;
  private final int subGroups;

  // By sub-group: its latest meeting, its latest with this memory's flag, and what it has acquired.
  private final ShadowArray met;
  private final ShadowArray fenced;
  private final ShadowArray acquired;

  Ordering(ShadowMemory memory, NdRange range, boolean local, int fenceFlags) {
    schedule = range.schedule();
    subGroups = Math.ceilDiv(range.groupSize(), schedule.subGroupSize());
    met = new ShadowArray(memory);
    fenced = new ShadowArray(memory);
    acquired = new ShadowArray(memory);
    this.memory = memory;
    this.local = local;
    this.fenceFlags = fenceFlags;
    state = memory.allocate(FIELDS * Long.BYTES);
    stateAddress = state.address();
    groupStarts = new ShadowArray(memory);
    groupIds = new ShadowArray(memory);
    published = new ShadowArray(memory);
  }

  long now() {
    return get(NOW);
  }

  /** The horizon that OpenCL promises a work-item. */
  long fencedHorizon(int localIndex) {
    return fenced.isUntouched() ? 0 : fenced.get(subGroupOf(localIndex));
  }

  /** The horizon on this device. Even in lockstep, two lanes can write at the same time. */
  long horizon(int localIndex, boolean bothWrite) {
    if (!schedule.lockstep()) {
      return fencedHorizon(localIndex);
    }
    return bothWrite ? met.get(subGroupOf(localIndex)) : Long.MAX_VALUE;
  }

  private int subGroupOf(int localIndex) {
    return localIndex / schedule.subGroupSize();
  }

  boolean isOrdered(long stamp, int localIndex, long horizon) {
    long time = Stamps.time(stamp);
    if (isFromEarlierGroup(stamp)) {
      return local || (isAcquired(time, localIndex) && time < published.get(turnOf(stamp)));
    }
    return Stamps.localIndex(stamp) == localIndex
        || time < get(LAST_BARRIER)
        || (time < horizon && subGroupOf(Stamps.localIndex(stamp)) == subGroupOf(localIndex))
        || isAcquired(time, localIndex);
  }

  private boolean isAcquired(long time, int localIndex) {
    return time < get(ACQUIRED_BY_ALL)
        || time < get(ACQUIRED_BY_ITEM + localIndex)
        || (schedule.lockstep() && time < acquired.get(subGroupOf(localIndex)));
  }

  boolean isFromEarlierGroup(long stamp) {
    return Stamps.time(stamp) < get(GROUP_START);
  }

  /** The group that made an access. */
  long groupOf(long stamp, WorkItemContext running) {
    return isFromEarlierGroup(stamp) ? groupIds.get(turnOf(stamp)) : running.groupLinearId();
  }

  private long turnOf(long stamp) {
    long low = 0;
    long high = get(GROUP);
    while (low < high) {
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
    if (item.rounds().opensGroup(index)) {
      long start = tick(item);
      set(item, GROUP, get(GROUP) + 1);
      set(item, GROUP_START, start);
      set(item, LAST_BARRIER, 0);
      set(item, ACQUIRED_BY_ANY, 0);
      set(item, ACQUIRED_BY_ALL, 0);
      for (int subGroup = 0; subGroup < subGroups && !acquired.isUntouched(); subGroup++) {
        acquired.set(item, subGroup, 0);
      }
      if (!local) {
        groupStarts.set(item, get(GROUP), start);
        groupIds.set(item, get(GROUP), item.groupLinearId());
      }
    }
    set(item, ACQUIRED_BY_ITEM + index, 0);
    set(item, FENCED_BY_ITEM + index, 0);
    set(item, WIDELY_FENCED_BY_ITEM + index, 0);
  }

  /** The whole group has passed a barrier. */
  void barrier(WorkItemContext item, int flags) {
    raise(item, ACQUIRED_BY_ALL, get(ACQUIRED_BY_ANY));
    if ((flags & fenceFlags) != 0) {
      set(item, LAST_BARRIER, tick(item));
    }
  }

  /** Comes before the first {@link #meet} of a round. */
  void beginRound(WorkItemContext item) {
    set(item, ROUND_START, tick(item));
  }

  /** A lane goes on from a meeting of its sub-group. */
  void meet(WorkItemContext item, int flags) {
    int subGroup = subGroupOf(item.localLinearId());
    met.raise(item, subGroup, get(ROUND_START));
    raise(item, ACQUIRED_BY_ITEM + item.localLinearId(), acquired.get(subGroup));
    if ((flags & fenceFlags) != 0) {
      fenced.raise(item, subGroup, get(ROUND_START));
    }
  }

  void fence(WorkItemContext item, int flags, boolean hasGroupScope) {
    if ((flags & fenceFlags) != 0) {
      set(item, FENCED_BY_ITEM + item.localLinearId(), tick(item));
      if (!hasGroupScope) {
        set(item, WIDELY_FENCED_BY_ITEM + item.localLinearId(), now());
      }
    }
  }

  /** An atomic write publishes the work-item's accesses before the time that this gives. */
  long release(WorkItemContext item, boolean hasGroupScope) {
    int index = item.localLinearId();
    long together = Math.max(get(LAST_BARRIER), fencedHorizon(index));
    if (!local && !hasGroupScope) {
      published.raise(item, get(GROUP), Math.max(together, get(WIDELY_FENCED_BY_ITEM + index)));
    }
    return Math.max(together, get(FENCED_BY_ITEM + index));
  }

  void acquire(WorkItemContext item, long time, boolean hasGroupScope) {
    if (hasGroupScope && time < get(GROUP_START)) {
      return;
    }
    raise(item, ACQUIRED_BY_ITEM + item.localLinearId(), time);
    raise(item, ACQUIRED_BY_ANY, time);
    acquired.raise(item, subGroupOf(item.localLinearId()), time);
  }

  private long tick(WorkItemContext item) {
    set(item, NOW, Stamps.after(now()));
    return now();
  }

  private long get(long field) {
    return RawMemory.getLong(stateAddress + field * Long.BYTES);
  }

  private void set(WorkItemContext item, long field, long value) {
    if (get(field) != value) {
      memory.journal(item, state, field * Long.BYTES, Long.BYTES);
      RawMemory.putLong(stateAddress + field * Long.BYTES, value);
    }
  }

  private void raise(WorkItemContext item, long field, long value) {
    set(item, field, Math.max(get(field), value));
  }
}
