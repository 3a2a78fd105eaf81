package cldb.engine.run;

import cldb.engine.exec.BoundLaunch;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Chooses between the two ways to run a kernel whose groups may affect each other: in order on one
 * core, or in waves. Both give the same result, so the clock may decide.
 *
 * <p>The way that was faster last gets the next stretch of groups. The other is tried again when
 * there is credit: running earns some, and what a trial loses is taken from it. New code and short
 * waves are slow, so a trial that loses is followed by a longer one.
 */
public class Pace {
  /** A kernel that is done sooner is not worth compiling a second time. */
  private static final long NANOS_BEFORE_TRIALS = 20_000_000;

  /** A shorter stretch says little, and a longer one in order may run into harder groups. */
  private static final long TELLING_NANOS = 3_000_000;

  private static final long HIGHEST_STAKE = 100_000_000;

  /** For so long, waves that promise a gain earn all the running time as credit; then ever less. */
  private static final double HOPEFUL_NANOS = 250_000_000;

  /** The part of the running time that becomes credit otherwise. */
  private static final int PART = 32;

  /** What tracking adds to a work-item that updates one element far from the last. */
  private static final double TRACKING_NANOS = 100;

  private static final int GROWTH = 16;
  private static final int LEAST_GROUPS_PER_CORE = 4;

  /** With fewer, even one group that runs alone holds the launch up. */
  private static final int MANY_GROUPS_PER_CORE = 32;

  /** Vector code, which waves do not get, is about as good as so many cores. */
  private static final int WORTH_OF_VECTORS = 4;

  /** Waves keep all cores busy, so they must gain something. */
  private static final double HANDICAP = 1.1;

  private final int cores;
  private final Way inOrder = new Way();
  private final Way inWaves = new Way();
  private Way favourite = inOrder;
  private double nanosRun;
  private double credit;

  /** The credit that the next trial waits for. */
  private double stake = TELLING_NANOS;

  private boolean hasJustCollided;

  /** Whether the groups run in order until that has earned them vector code. */
  private boolean isWarming;

  /** What a work-item took before that, until it has been compared with what it takes since. */
  private double scalarNanos;

  /** Some neighbouring groups, and how to run them. */
  public record Stretch(boolean isWave, long groups) {}

  private static final class Way {
    /** For one work-item; 0 before the first stretch. */
    double nanos;

    /** The work-items that its next stretch may have. */
    double allowance;
  }

  Pace(int cores) {
    this.cores = cores;
  }

  /** The kernel's own, for a use that has costs of its own, such as a tier. */
  public static Pace of(BoundLaunch launch, Object use) {
    List<?> key = List.of(Pace.class, launch.kernel(), use);
    return launch
        .launch()
        .kernel()
        .derived(key, Pace.class, () -> new Pace(Cores.forLaunch(launch)));
  }

  /**
   * For a launch that has so many groups left, of so many work-items each.
   *
   * @param awaitsVectors whether running in order will bring vector code
   */
  public synchronized Stretch next(long left, int groupSize, BooleanSupplier awaitsVectors) {
    favourAtTheStart(left, awaitsVectors);
    Way other = favourite == inOrder ? inWaves : inOrder;
    double affordable = credit / Math.max(expected(other), favourite.nanos) / groupSize;
    boolean isTrial = credit >= stake && affordable >= Math.min(left, least(other));
    Way way = isTrial ? other : favourite;
    double groups = way.allowance / groupSize;
    if (way == inOrder && way.nanos > 0) {
      groups = Math.min(groups, TELLING_NANOS / way.nanos / groupSize);
    }
    groups = Math.max((double) least(way), isTrial ? Math.min(groups, affordable) : groups);
    // A small rest would be measured badly.
    return new Stretch(way == inWaves, groups * 1.5 > left ? left : (long) groups);
  }

  /** Chooses for the first stretches, of which the clock can say nothing that lasts. */
  private void favourAtTheStart(long left, BooleanSupplier awaitsVectors) {
    boolean wasWarming = isWarming;
    isWarming = cores <= WORTH_OF_VECTORS && awaitsVectors.getAsBoolean();
    boolean areFew = left < (long) cores * MANY_GROUPS_PER_CORE;
    if (isWarming) {
      favour(inOrder);
      credit = 0;
    } else if (wasWarming) {
      // What was measured is scalar code, and the making of vector code.
      scalarNanos = inOrder.nanos;
      inOrder.nanos = 0;
      inOrder.allowance = 0;
      credit = 0;
    } else if (scalarNanos > 0 && inOrder.nanos > 0) {
      // Where vector code has not helped, few groups cannot wait to earn a trial.
      if (areFew && inOrder.nanos * cores > scalarNanos) {
        favour(inWaves);
      }
      scalarNanos = 0;
    } else if (nanosRun == 0 && areFew) {
      favourite = inWaves;
    }
  }

  /** What a work-item may take in a long stretch of warm code, to judge by the other way. */
  private double expected(Way way) {
    if (way == inWaves) {
      return (inOrder.nanos + TRACKING_NANOS) / cores;
    }
    return inOrder.nanos == 0 ? inWaves.nanos * cores : inOrder.nanos;
  }

  private long least(Way way) {
    return way == inWaves ? (long) cores * LEAST_GROUPS_PER_CORE : 1;
  }

  /** Notes a stretch that has run to its end. */
  public synchronized void ran(boolean isWave, double workItems, long elapsed) {
    Way way = isWave ? inWaves : inOrder;
    double nanos = (double) Math.max(1, elapsed);
    double weight = Math.max(nanos, workItems * way.nanos) / TELLING_NANOS;
    way.nanos += (nanos / workItems - way.nanos) * (way.nanos == 0 ? 1 : Math.min(1, weight));
    way.allowance = Math.max(way.allowance, GROWTH * workItems);
    hasJustCollided &= !isWave;
    if (way == favourite) {
      earn(nanos);
    } else {
      credit -= Math.max(nanos / 2, nanos - favourite.nanos * workItems);
      stake = Math.clamp(isWave ? 2 * nanos : 0, TELLING_NANOS, HIGHEST_STAKE);
    }
    nanosRun += nanos;
    if (!areWavesFaster() && inOrder.nanos > 0 && inWaves.nanos > 0) {
      favour(inOrder);
    } else if (isWave) {
      favour(inWaves);
    }
  }

  /** Notes a wave that was undone, after its groups have run in order. */
  synchronized void collided(double workItems, long elapsed) {
    inWaves.nanos = 2 * inOrder.nanos + elapsed / workItems;
    inWaves.allowance = 0;
    hasJustCollided = true;
    favour(inOrder);
    credit = Math.min(credit, 0) - elapsed;
  }

  private boolean areWavesFaster() {
    return inWaves.nanos > 0 && inWaves.nanos * HANDICAP < inOrder.nanos;
  }

  private void earn(double nanos) {
    double part = PART;
    if (favourite == inOrder && !hasJustCollided && expected(inWaves) * HANDICAP < inOrder.nanos) {
      part = areWavesFaster() ? 1 : Math.clamp(nanosRun / HOPEFUL_NANOS, 1, PART);
    }
    if (nanosRun >= NANOS_BEFORE_TRIALS) {
      credit += nanos / part;
    }
  }

  private void favour(Way way) {
    if (way != favourite) {
      favourite = way;
      // What the winner lost while it warmed up must not keep the loser from its trials.
      credit = way == inWaves ? 0 : Math.min(credit, 0);
      stake = TELLING_NANOS;
    }
  }
}
