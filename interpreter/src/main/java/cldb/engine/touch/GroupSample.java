package cldb.engine.touch;

import cldb.engine.exec.InterpretedGroup;

/**
 * Interprets all groups of a launch in order if some steps allow that. Otherwise it takes the first
 * and the last, and then ever finer picks between them.
 */
final class GroupSample {
  /** Beginning a group costs about as much as this many steps. */
  private static final long STEPS_FOR_A_GROUP = 50;

  private final InterpretedGroup group;
  private final long count;
  private final long allowance;
  private long spent;

  GroupSample(InterpretedGroup group, long count, long allowance) {
    this.group = group;
    this.count = count;
    this.allowance = allowance;
  }

  /** Tells whether the whole launch has run. */
  boolean run() {
    boolean finished = visit(0, count == 1 ? allowance : allowance / 2);
    long next = 1;
    while (finished && next < count && count - next <= (allowance - spent) / (spent / next)) {
      finished = visit(next++, allowance - spent);
    }
    if (next == count) {
      return finished;
    }
    visit(count - 1, allowance / 2);
    for (long stride = Long.highestOneBit(count); stride > 0 && spent < allowance; stride /= 2) {
      for (long id = stride; id < count - 1 && spent < allowance; id += 2 * stride) {
        if (id >= next) {
          visit(id, allowance - spent);
        }
      }
    }
    return false;
  }

  long spent() {
    return spent;
  }

  private boolean visit(long id, long steps) {
    group.begin(id);
    while (!group.isFinished() && group.executed() < steps) {
      group.advance(steps - group.executed());
    }
    spent += group.executed() + STEPS_FOR_A_GROUP;
    return group.isFinished();
  }
}
