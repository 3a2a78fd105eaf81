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

  /** The positions of barriers begin here. */
  private static final long AT_BARRIER = 1L << 62;

  private final Schedule schedule;
  private final int width;
  private final int capacity;
  private final Exchange exchange;

  /** The last lane of each sub-group among 64 work-items; 0 if sub-groups do not fill those. */
  private final long lastLanes;

  private int size;
  private long number;
  private int @Nullable [] order;

  /** While all take part, the fields below it say nothing of this round. */
  private boolean hasEveryone;

  private int turns;
  private final ItemSet active;

  /** The active work-items by their turns, once someone has asked. */
  private int[] released = {};

  private boolean areListed;

  private boolean passesBarrier;
  private final Crowds crowds;
  private Spins spins = new Spins(0);

  /** For groups of up to {@code capacity} work-items. */
  public Rounds(Schedule schedule, int capacity) {
    this.schedule = schedule;
    this.width = schedule.subGroupSize();
    this.capacity = capacity;
    this.exchange = new Exchange(this, width, capacity);
    active = new ItemSet(capacity);
    crowds = new Crowds(capacity);
    lastLanes = Long.SIZE % width == 0 ? Long.divideUnsigned(-1, -1L >>> -width) << width - 1 : 0;
  }

  /**
   * Where a work-item is that waits at a meeting.
   *
   * @param rank grows along the kernel's code, as it would be with all calls inlined
   */
  public static long position(Meeting meeting, long rank) {
    return meeting == Meeting.GROUP
        ? AT_BARRIER + rank
        : rank << 1 | (meeting == Meeting.SPIN ? 1 : 0);
  }

  public static boolean isBarrier(long position) {
    return position >= AT_BARRIER;
  }

  /** Whether it ends a turn of a loop that only waits. */
  public static boolean isSpin(long position) {
    return !isBarrier(position) && (position & 1) != 0;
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
    crowds.clear();
    exchange.clear();
  }

  /** Notes where a turn has ended, for {@link #next}. */
  public void arrive(int item, long position) {
    arrive(item, 1, position);
  }

  /** The same for work-item {@code first + n}, for each bit n. */
  public void arrive(int first, long bits, long position) {
    if (position != FINISHED && bits != 0) {
      crowds.at(position).add(first, bits);
    }
  }

  /** Whether a work-item of this group has come to the end of a spin's turn. */
  public boolean hasSpun() {
    return spins.anySeen();
  }

  /** A quick {@link #next}, for when all wait at one meeting, and none spins or has spun. */
  public void nextTogether() {
    number++;
    hasEveryone = true;
    crowds.clear();
    exchange.showAll();
  }

  /**
   * Whether some neighbours are all that take part, and will be again for as long as they come to
   * the same joins: the others wait at barriers, and no values are handed over.
   */
  public boolean areOnTheirOwn(int first, int count) {
    return count == turns()
        && count == activeAmong(first, first + count)
        && !exchange.isUsed()
        && isBarrier(crowds.earliestAfter(-1, 0, size));
  }

  /** A quick {@link #next} for those. {@link #rankLeftBy} still tells of the earlier round. */
  public void nextOnTheirOwn() {
    number++;
  }

  /** Starts the next round, unless all have finished. */
  public boolean next() {
    number++;
    areListed = false;
    crowds.endRound();
    turns =
        lastLanes == 0 || spins.anySeen() || crowds.hasSpin()
            ? releaseEachSubGroup()
            : crowds.releaseEarliest(width, lastLanes, active);
    passesBarrier = turns == 0;
    if (passesBarrier) {
      turns = crowds.releaseAll(active);
    }
    hasEveryone = turns == size;
    if (hasEveryone || passesBarrier) {
      exchange.showAll();
    } else if (exchange.isUsed()) {
      exchange.show(active.firstFrom(0), active.lastBefore(size) + 1);
    }
    return turns > 0;
  }

  private int releaseEachSubGroup() {
    spins = spins.withRoomFor(Math.ceilDiv(capacity, width));
    int count = 0;
    active.clear();
    spins.beginRound();
    for (int first = 0, subGroup = 0; first < size; first += width, subGroup++) {
      int end = Math.min(size, first + width);
      long position = spins.choose(subGroup, crowds, first, end);
      count += isBarrier(position) ? 0 : crowds.release(position, first, end, active);
    }
    spins.endRound();
    return count;
  }

  private void listTurns() {
    if (released.length == 0) {
      released = new int[capacity];
    }
    int turn = 0;
    if (order == null) {
      for (int item = nextActive(0); item < size; item = nextActive(item + 1)) {
        released[turn++] = item;
      }
    } else {
      for (int item : order) {
        if (active.has(item)) {
          released[turn++] = item;
        }
      }
    }
    areListed = true;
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
    if (hasEveryone) {
      return order == null ? turn : order[turn];
    }
    if (!areListed) {
      listTurns();
    }
    return released[turn];
  }

  /** As {@code itemAt(0)}, with no list of the turns. */
  public int firstToGo() {
    return order == null ? nextActive(0) : itemAt(0);
  }

  /** The first work-item from this one on that takes part, or else one beyond the group. */
  public int nextActive(int from) {
    return hasEveryone ? from : active.firstFrom(from);
  }

  /** A bit for each of the 64 work-items from a multiple of 64 on that takes part. */
  public long activeFrom(int first) {
    return hasEveryone ? -1L : active.words[first / Long.SIZE];
  }

  /** In a round that {@link #next} has started, the rank of the meeting that a work-item leaves. */
  public long rankLeftBy(int item) {
    long position = crowds.leftBy(item);
    return isBarrier(position) ? position - AT_BARRIER : position >> 1;
  }

  /**
   * In such a round, the end of the stretch from an active work-item on in which all that take part
   * leave the same meeting.
   */
  public int endOfStretch(int item) {
    return active.lastBefore(crowds.strangerAfter(item)) + 1;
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

  /** Whether any {@link #hangs}. */
  public boolean findsHang() {
    return spins.hanging() != Spins.NOBODY;
  }

  /** Whether this work-item exists, and takes part in the round. */
  public boolean isActive(int item) {
    return item >= 0 && item < size && (hasEveryone || active.has(item));
  }

  /** How many lanes the sub-group that begins with this work-item has. */
  public int lanesFrom(int first) {
    return Math.min(width, size - first);
  }

  /** How many of those take part in the round. */
  public int activeLanesFrom(int first) {
    return activeAmong(first, first + lanesFrom(first));
  }

  /** How many work-items from one up to another take part in the round. */
  public int activeAmong(int from, int to) {
    return hasEveryone ? to - from : active.count(from, to);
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
    active.restore(saved.active);
    released = saved.released.clone();
    areListed = saved.areListed;

    passesBarrier = saved.passesBarrier;
    crowds.restore(saved.crowds);
    spins = saved.spins.copy();
    exchange.restore(saved.exchange);
  }
}
