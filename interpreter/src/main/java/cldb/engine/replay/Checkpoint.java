package cldb.engine.replay;

import cldb.engine.exec.InterpretedGroup;
import org.jspecify.annotations.Nullable;

/**
 * All that a moment consists of, but for the buffers, which the journal keeps.
 *
 * @param runTime the nanoseconds that it took to get here from the launch's start
 * @param group absent between two groups
 * @param hits the counts of the probes that count
 */
@SuppressWarnings("ArrayRecordComponent")
record Checkpoint(
    Moment moment,
    long runTime,
    InterpretedGroup.@Nullable Snapshot group,
    long[] hits,
    long prints,
    long faults) {

  long size() {
    return group == null ? 0 : group.size();
  }
}
