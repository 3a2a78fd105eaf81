package cldb.engine.run;

import cldb.engine.exec.BoundLaunch;
import java.util.List;

/**
 * Chooses between the two ways to run a kernel whose groups may affect each other: in order on one
 * core, or in waves. Both give the same result, so the clock may decide.
 *
 * <p>The way that was faster last gets the next stretch of groups. The other is tried again when
 * there is credit: running earns a little, and what a slower way loses is taken from it.
 */
public class Pace {
  /** A kernel that is done sooner is not worth compiling a second time. */
  private static final long NANOS_BEFORE_TRIALS = 10_000_000;

  /** New code is slow until HotSpot has compiled it, so the first trials may lose this much. */
  private static final long FIRST_CREDIT = 50_000_000;

  /** A shorter stretch says little, and a longer one in order may run into harder groups. */
  private static final long TELLING_NANOS = 3_000_000;

  /** The part of the time that becomes credit. It shrinks while trials lose. */
  private static final int FIRST_PART = 16;

  private static final int LAST_PART = 128;
  private static final int GROWTH = 4;
  private static final int LEAST_GROUPS_PER_CORE = 4;

  /** With fewer, even one group that runs alone holds the launch up. */
  private static final int MANY_GROUPS_PER_CORE = 32;

  /** Waves keep all cores busy, so they must gain something. */
  private static final double HANDICAP = 1.1;

  private final int cores;
  private final Way inOrder = new Way();
  private final Way inWaves = new Way();
  private Way favourite = inOrder;
  private long nanosRun;
  private double credit;
  private int part = FIRST_PART;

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

  /** For a launch that has so many groups left, of so many work-items each. */
  public synchronized Stretch next(long left, int groupSize) {
    if (nanosRun == 0 && left < (long) cores * MANY_GROUPS_PER_CORE) {
      favourite = inWaves;
    }
    Way other = favourite == inOrder ? inWaves : inOrder;
    double expected = other.nanos == 0 && other == inOrder ? cores * favourite.nanos : other.nanos;
    double affordable = credit / Math.max(expected, favourite.nanos) / groupSize;
    boolean isTrial = credit >= TELLING_NANOS && affordable >= Math.min(left, least(other));
    Way way = isTrial ? other : favourite;
    double groups = way.allowance / groupSize;
    if (way == inOrder && way.nanos > 0) {
      groups = Math.min(groups, TELLING_NANOS / way.nanos / groupSize);
    }
    groups = Math.max((double) least(way), isTrial ? Math.min(groups, affordable) : groups);
    // A small rest would be measured badly.
    return new Stretch(way == inWaves, groups * 1.5 > left ? left : (long) groups);
  }

  private long least(Way way) {
    return way == inWaves ? (long) cores * LEAST_GROUPS_PER_CORE : 1;
  }

  /** Notes a stretch that has run to its end. */
  public synchronized void ran(boolean isWave, double workItems, long nanos) {
    Way way = isWave ? inWaves : inOrder;
    Way other = isWave ? inOrder : inWaves;
    double rate = Math.max(1, nanos) / workItems;
    double weight = Math.max((double) nanos, workItems * way.nanos) / TELLING_NANOS;
    way.nanos += (rate - way.nanos) * (way.nanos == 0 ? 1 : Math.min(1, weight));
    way.allowance = Math.max(way.allowance, GROWTH * workItems);
    earn(nanos);
    if (other.nanos > 0) {
      if (way != favourite) {
        lose(Math.max(nanos / 2.0, nanos - other.nanos * workItems));
      }
      if (inWaves.nanos * HANDICAP >= inOrder.nanos) {
        favour(inOrder);
      } else if (isWave || credit >= 0) {
        favour(inWaves);
      }
    }
  }

  /** Notes a wave that was undone, after its groups have run in order. */
  synchronized void collided(double workItems, long nanos) {
    inWaves.nanos = 2 * inOrder.nanos + nanos / workItems;
    inWaves.allowance = 0;
    credit = Math.min(credit, 0);
    lose((double) nanos);
    favour(inOrder);
  }

  private void earn(long nanos) {
    boolean wasEarly = nanosRun < NANOS_BEFORE_TRIALS;
    nanosRun += Math.max(1, nanos);
    credit += wasEarly && nanosRun >= NANOS_BEFORE_TRIALS ? FIRST_CREDIT : (double) nanos / part;
  }

  private void lose(double nanos) {
    credit -= nanos;
    if (credit < TELLING_NANOS) {
      part = Math.min(2 * part, LAST_PART);
    }
  }

  private void favour(Way way) {
    if (way != favourite) {
      favourite = way;
      part = FIRST_PART;
      // The way that has just lost needs no trial to warm up.
      credit = Math.min(credit, 0);
    }
  }
}
