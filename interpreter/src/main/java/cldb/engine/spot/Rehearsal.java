package cldb.engine.spot;

import cldb.engine.bytecode.Instrumentation;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.fault.Spots;
import cldb.engine.memory.Journal;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Interprets as many groups of a launch as some steps allow: the first ones, the first group's
 * neighbours in the other dimensions, and the last ones.
 *
 * <p>OpenCL lets a device start with any groups and hold up any of them for as long as it likes. So
 * what is found after groups were left out, or left half done, can happen on a device too.
 */
final class Rehearsal {
  /** Taking, marking or saving this many bytes costs about a step. */
  private static final int BYTES_PER_STEP = 64;

  /** The steps between two looks at the cost, since one step may touch much memory. */
  private static final int SLICE = 1024;

  /** Fewer steps than this take no longer than showing that they are needless. */
  private static final int WORTH_A_PROOF = 50_000;

  private final InterpretedGroup group;
  private final NdRange range;
  private final long allowance;
  private final Instrumentation.Shadow shadow;
  private final Journal journal;
  private final List<Spots.Stretch> visited = new ArrayList<>();
  private long groupsRun;
  private long spent;
  private long forgone;
  private long workItemsRun;

  Rehearsal(BoundLaunch launch, InterpretedGroup group, Journal journal, long allowance) {
    this.group = group;
    this.range = launch.range();
    this.allowance = allowance;
    this.shadow = Objects.requireNonNull(launch.shadow());
    this.journal = journal;
    shadow.neverGoesBack();
  }

  /** Whether the first group ends within the allowance, and leaves the checks no doubts. */
  boolean clearsFirstGroup() {
    visit(0, allowance);
    return group.isFinished() && !shadow.hasDoubts();
  }

  /**
   * @param firstGroupTells whether the others would show no more than the first, as far as it got
   */
  void run(BooleanSupplier firstGroupTells) {
    long count = range.groupCount();
    // The first group may take more, so that even a long work-item comes to its stores.
    visit(0, count == 1 ? allowance : allowance / 2);
    if (!shadow.hasDoubts()
        && (count - 1) * spent > WORTH_A_PROOF
        && firstGroupTells.getAsBoolean()) {
      forgone = group.isFinished() ? 0 : Math.max(0, allowance - spent);
      return;
    }
    long share = Math.max(1, (allowance - spent) / Math.min(Math.max(1, count - 1), 3));
    while (next() < count && (next() < 2 || spent < allowance / 2)) {
      visit(next(), share);
    }
    long perGroup = Math.max(1, spent / groupsRun);
    long row = range.groups(0);
    for (long neighbour : new long[] {row, row * range.groups(1)}) {
      if (neighbour >= next()
          && (count - neighbour) * perGroup > allowance - spent
          && spent + 3 * perGroup <= allowance) {
        visit(neighbour, share);
      }
    }
    // The last group, where sizes that do not fit show, must not come short.
    long tail = Math.max(2, (allowance - spent) / perGroup);
    for (long id = Math.max(next(), count - tail); id < count; id++) {
      if (spent < allowance || id >= count - 2) {
        visit(id, share);
      }
    }
  }

  List<Spots.Stretch> visited() {
    return visited;
  }

  long spent() {
    return spent;
  }

  /** Steps that are not worth keeping: the next launch would get even less far into that group. */
  long forgone() {
    return forgone;
  }

  /** Those that were started, finished or not. */
  long workItemsRun() {
    return workItemsRun;
  }

  private long next() {
    return visited.getLast().end();
  }

  private long bytesMoved() {
    return shadow.traffic() + journal.latestSize();
  }

  private void visit(long id, long steps) {
    long bytesBefore = bytesMoved();
    long cost = 0;
    group.begin(id);
    while (!group.isFinished() && cost < steps) {
      group.advance(Math.min(SLICE, steps - cost));
      cost = group.executed() + (bytesMoved() - bytesBefore) / BYTES_PER_STEP;
    }
    groupsRun++;
    spent += cost;
    workItemsRun += group.workItemsStarted();
    boolean follows = !visited.isEmpty() && next() == id;
    visited.add(new Spots.Stretch(follows ? visited.removeLast().first() : id, id + 1));
  }
}
