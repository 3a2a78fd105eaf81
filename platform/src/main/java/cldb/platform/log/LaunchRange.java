package cldb.platform.log;

import cldb.engine.memory.NdRange;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A range as a host gave it: one element for each dimension, and perhaps no local size. */
@SuppressWarnings("ArrayRecordComponent") // passed on as they are, and never changed or compared
public record LaunchRange(long[] offset, long[] global, long @Nullable [] local) {
  /** The range that the engine runs. */
  public static LaunchRange of(NdRange range) {
    return new LaunchRange(
        IntStream.range(0, range.dimensions()).mapToLong(range::globalOffset).toArray(),
        IntStream.range(0, range.dimensions()).mapToLong(range::globalSize).toArray(),
        IntStream.range(0, range.dimensions()).mapToLong(range::localSize).toArray());
  }

  /** Whether it has no work-items. */
  public boolean isEmpty() {
    return workItems() == 0;
  }

  /** About how many work-items it has. */
  public double workItems() {
    double count = 1;
    for (long size : global) {
      count *= size;
    }
    return count;
  }

  /** Whether the engine runs groups as large as its own. */
  public boolean fitsEngine() {
    return local == null
        || Arrays.stream(local).reduce(1, (a, b) -> a * b) <= NdRange.MAX_GROUP_SIZE;
  }

  /** The engine's form, with a local size. */
  public NdRange forEngine() {
    if (local != null && !fitsEngine()) {
      throw ErrorCode.INVALID_WORK_GROUP_SIZE.because(
          "a work-group of "
              + Words.sizes(local)
              + " is more than the "
              + NdRange.MAX_GROUP_SIZE
              + " work-items that cldb's engine runs");
    }
    return new NdRange(offset, global, local == null ? NdRange.chooseLocalSize(global) : local);
  }
}
