package cldb.debugger.motion;

import cldb.debugger.StoppedLaunch;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.SampleSink;
import cldb.frontend.types.ScalarType;
import java.util.List;
import java.util.stream.Stream;

/** Passes on, of all the visits to a statement, each work-item's that is the same as the stop's. */
final class VisitSampler implements SampleSink {
  private final ScalarType type;
  private final StoppedLaunch.Samples samples;
  private final int width;
  private final int height;
  private final int depth;

  /** Groups run one after another, so the counts of one group are enough. */
  private final List<Visit.Tally> tallies;

  private long left = Long.MIN_VALUE / 2;
  private long top;
  private long front;

  VisitSampler(NdRange range, Visit visit, ScalarType type, StoppedLaunch.Samples samples) {
    this.type = type;
    this.samples = samples;
    this.width = range.localSize(0);
    this.height = range.localSize(1);
    this.depth = range.localSize(2);
    this.tallies = Stream.generate(visit::newTally).limit(range.groupSize()).toList();
  }

  @Override
  public boolean reaches(long x, long y, long z, int mark) {
    if (!within(x - left, width) || !within(y - top, height) || !within(z - front, depth)) {
      left = x - x % width;
      top = y - y % height;
      front = z - z % depth;
      tallies.forEach(Visit.Tally::clear);
    }
    int index = (int) (((z - front) * height + y - top) * width + x - left);
    return tallies.get(index).count(mark).hasArrived();
  }

  @Override
  public void visit(long x, long y, long z, long bits) {
    samples.value(x, y, z, type, bits);
  }

  @Override
  public void fault(long x, long y, long z) {
    samples.fault(x, y, z);
  }

  private static boolean within(long offset, int size) {
    return offset >= 0 && offset < size;
  }
}
