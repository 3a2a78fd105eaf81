package cldb.engine.replay;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.run.Pace;
import java.util.function.BooleanSupplier;

/** Follows a kernel's {@link Pace} in one {@link Pass}, which runs groups in order one by one. */
final class Pacing {
  private final Pace pace;
  private final long groupCount;
  private final int groupSize;
  private long first;
  private long inOrderUntil;
  private long started;

  Pacing(BoundLaunch launch) {
    pace = Pace.of(launch, Pacing.class);
    groupCount = launch.range().groupCount();
    groupSize = launch.range().groupSize();
  }

  /** The most groups for a wave that begins with this one; 0 if it is to run in order. */
  long waveLength(long group, BooleanSupplier awaitsVectors) {
    if (group >= first && group < inOrderUntil) {
      return 0;
    }
    if (group == inOrderUntil && group > first) {
      pace.ran(false, workItemsBefore(group), System.nanoTime() - started);
    }
    Pace.Stretch stretch = pace.next(groupCount - group, groupSize, awaitsVectors);
    first = group;
    inOrderUntil = stretch.isWave() ? group : group + stretch.groups();
    started = System.nanoTime();
    return stretch.isWave() ? stretch.groups() : 0;
  }

  /** For the wave that was allowed last. */
  void waveFinished(long end) {
    pace.ran(true, workItemsBefore(end), System.nanoTime() - started);
  }

  private double workItemsBefore(long end) {
    return (double) (end - first) * groupSize;
  }
}
