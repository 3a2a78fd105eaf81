package cldb.engine.spot;

import cldb.engine.Launch;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The steps that one kernel may spend on rehearsals. It starts with some, gets more for each new
 * shape of NDRange, and earns a small share of the work that its launches do. No clock and no count
 * of cores takes part, so the same launches are checked in every run.
 */
final class SpotBudget {
  /** The most that one launch gets, and what a kernel starts with. */
  static final long MOST_STEPS = 1_500_000;

  /** A long launch waits until there are this many, since fewer would hardly leave one group. */
  private static final long LEAST_STEPS = MOST_STEPS / 4;

  /** Setting up shadows and undoing the writes costs about as much as this many steps. */
  private static final long SET_UP_STEPS = 30_000;

  /** A checked step takes as long as some 500 in vector code, so this share costs a few percent. */
  private static final double SHARE = 1.0 / 24_000;

  /** That share of what even an empty launch costs. */
  private static final long STEPS_FOR_A_LAUNCH = 200;

  private static final int MOST_SHAPES = 16;

  private final Set<List<Long>> shapes = new HashSet<>();
  private double credit = MOST_STEPS;
  private double stepsPerWorkItem;
  private long latestLaunch;
  private long latestAllowance;

  /**
   * The steps for this launch, or 0. One that is made again gets the same, or none if it is old.
   */
  synchronized long allow(Launch launch) {
    if (launch.number() <= latestLaunch) {
      return launch.number() == latestLaunch ? latestAllowance : 0;
    }
    NdRange range = launch.range();
    double work = stepsPerWorkItem * range.groupCount() * range.groupSize();
    credit += work * SHARE + STEPS_FOR_A_LAUNCH;
    if (shapes.size() < MOST_SHAPES && shapes.add(shapeOf(range))) {
      credit = Math.max(0, credit) + LEAST_STEPS + SET_UP_STEPS;
    }
    credit = Math.min(credit, MOST_STEPS);
    latestLaunch = launch.number();
    latestAllowance = credit >= Math.min(work, LEAST_STEPS) + SET_UP_STEPS ? (long) credit : 0;
    return latestAllowance;
  }

  /** Takes the cost of a rehearsal, and learns from it how long a work-item is. */
  synchronized void charge(long steps, long workItems) {
    credit = Math.max(0, latestAllowance - steps - SET_UP_STEPS);
    stepsPerWorkItem = (double) steps / Math.max(1, workItems);
  }

  /** Takes the cost of showing that a launch needs no rehearsal. A large launch hides it. */
  synchronized void chargeProof(NdRange range) {
    long items = range.groupCount() * range.groupSize();
    credit = Math.max(0, latestAllowance - (items < SET_UP_STEPS ? SET_UP_STEPS : 0));
  }

  /** Takes the cost of what followed a rehearsal. Later launches pay off a debt. */
  synchronized void chargeMore(long steps) {
    credit -= steps;
  }

  private static List<Long> shapeOf(NdRange range) {
    List<Long> sizes = new ArrayList<>();
    for (int dimension = 0; dimension < range.dimensions(); dimension++) {
      sizes.add(range.globalSize(dimension));
      sizes.add((long) range.localSize(dimension));
    }
    return sizes;
  }
}
