package cldb.engine.schedule;

import org.jspecify.annotations.Nullable;

/**
 * Whose turn it is in one work-group. Work-items are known by their local linear ids.
 *
 * <p>All take part in the first round. In each later one, every sub-group lets go those of its
 * lanes that wait at the earliest meeting in the code. So lanes that took different ways catch up
 * with each other where the ways join, as they do on a GPU. Only when no lane waits for its
 * sub-group do those at barriers go on.
 */
public final class Rounds {
  /** Where a work-item is that has ended. */
  public static final long FINISHED = Long.MAX_VALUE;

  static final long AT_BARRIER = FINISHED - 1;

  private final Schedule schedule;
  private final int width;
  private final int capacity;
  private final Exchange exchange;

  private int size;
  private long number;
  private int @Nullable [] order;

  /** While all take part, the fields below it say nothing of this round. */
  private boolean hasEveryone;

  private int turns;
  private int[] released = {};
  private boolean[] isActive = {};

  /** By sub-group. One with no active lane has none that waits for the sub-group either. */
  private int[] activeLanes = {};

  private boolean passesBarrier;
  private long[] positions = {};
  private Spins spins = new Spins(0);

  /** For groups of up to {@code capacity} work-items. */
  public Rounds(Schedule schedule, int capacity) {
    this.schedule = schedule;
    this.width = schedule.subGroupSize();
    this.capacity = capacity;
    this.exchange = new Exchange(this, capacity);
  }

  /**
   * Where a work-item is that waits at a meeting.
   *
   * @param rank grows along the kernel's code, as it would be with all calls inlined
   */
  public static long position(Meeting meeting, long rank) {
    return meeting == Meeting.GROUP ? AT_BARRIER : rank << 1 | (meeting == Meeting.SPIN ? 1 : 0);
  }

  static boolean isSpin(long position) {
    return position < AT_BARRIER && (position & 1) != 0;
  }

  /** Starts the first round of the group with this place in its launch. */
  public void begin(long group, int groupSize) {
    size = groupSize;
    number = 0;
    hasEveryone = true;
    passesBarrier = false;
    if (schedule.isShuffled()) {
      order = schedule.shuffledItems(group, size);
    }
    spins.forget();
  }

  /** Notes where a turn has ended, for {@link #next}. */
  public void arrive(int item, long position) {
    if (positions.length == 0) {
      makeRoom();
    }
    positions[item] = position;
  }

  private void makeRoom() {
    positions = new long[capacity];
    released = new int[capacity];
    isActive = new boolean[capacity];
    activeLanes = new int[Math.ceilDiv(capacity, width)];
    spins = new Spins(activeLanes.length);
  }

  /** A quick {@link #next}, for when all wait at one meeting and the kernel has no spin. */
  public void nextTogether() {
    number++;
    hasEveryone = true;
    exchange.showAll();
  }

  /** Starts the next round, unless all have finished. */
  public boolean next() {
    boolean allMayWait = hasEveryone || passesBarrier;
    number++;
    turns = 0;
    spins.beginRound();
    for (int first = 0, subGroup = 0; first < size; first += width, subGroup++) {
      if (allMayWait || activeLanes[subGroup] > 0) {
        int end = Math.min(size, first + width);
        long position = spins.choose(subGroup, positions, first, end);
        activeLanes[subGroup] = release(first, end, position < AT_BARRIER ? position : -1);
      }
    }
    spins.endRound();
    passesBarrier = turns == 0;
    for (int first = 0, subGroup = 0; passesBarrier && first < size; first += width, subGroup++) {
      activeLanes[subGroup] = release(first, Math.min(size, first + width), AT_BARRIER);
    }
    hasEveryone = turns == size;
    if (hasEveryone) {
      exchange.showAll();
    } else {
      exchange.show(released, turns);
      putInOrder();
    }
    return turns > 0;
  }

  private int release(int first, int end, long position) {
    int before = turns;
    for (int item = first; item < end; item++) {
      isActive[item] = positions[item] == position;
      if (isActive[item]) {
        released[turns++] = item;
      }
    }
    return turns - before;
  }

  private void putInOrder() {
    int turn = 0;
    for (int place = 0; order != null && place < size; place++) {
      if (isActive[order[place]]) {
        released[turn++] = order[place];
      }
    }
  }

  /** Counts from 0 in each group. */
  public long number() {
    return number;
  }

  /** How many work-items take part in this round. */
  public int turns() {
    return hasEveryone ? size : turns;
  }

  /** The work-item that has this turn of the round. */
  public int itemAt(int turn) {
    return !hasEveryone ? released[turn] : order == null ? turn : order[turn];
  }

  /** Whether this is the work-item that runs before all others of the group. */
  public boolean opensGroup(int item) {
    return number == 0 && item == itemAt(0);
  }

  /** Whether all take part, in the order of their ids. */
  public boolean isPlain() {
    return hasEveryone && order == null;
  }

  /** Whether the round that {@link #next} has started goes on from barriers. */
  public boolean passesBarrier() {
    return passesBarrier;
  }

  /** Whether a work-item is found, in this round, to wait for lanes that lockstep holds back. */
  public boolean hangs(int item) {
    return item == spins.hanging() && schedule.lockstep();
  }

  /** Whether this work-item exists, and takes part in the round. */
  public boolean isActive(int item) {
    return item >= 0 && item < size && (hasEveryone || isActive[item]);
  }

  /** How many lanes the sub-group that begins with this work-item has. */
  public int lanesFrom(int first) {
    return Math.min(width, size - first);
  }

  /** How many of those take part in the round. */
  public int activeLanesFrom(int first) {
    return hasEveryone ? lanesFrom(first) : activeLanes[first / width];
  }

  int size() {
    return size;
  }

  public Exchange exchange() {
    return exchange;
  }

  /** For a checkpoint. */
  public Rounds copy() {
    Rounds copy = new Rounds(schedule, capacity);
    copy.restore(this);
    return copy;
  }

  public void restore(Rounds saved) {
    size = saved.size;
    number = saved.number;
    order = saved.order;
    hasEveryone = saved.hasEveryone;
    turns = saved.turns;
    released = saved.released.clone();
    isActive = saved.isActive.clone();
    activeLanes = saved.activeLanes.clone();
    passesBarrier = saved.passesBarrier;
    positions = saved.positions.clone();
    spins = saved.spins.copy();
    exchange.restore(saved.exchange);
  }
}
