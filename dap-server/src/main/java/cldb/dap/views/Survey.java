package cldb.dap.views;

import cldb.debugger.DebugException;
import cldb.debugger.StoppedLaunch;
import java.util.Arrays;
import java.util.List;

/** An expression's value in every work-item of a launch, numbered with x fastest. */
final class Survey implements Items, StoppedLaunch.Samples {
  /** 8192 by 8192, which takes 320 MB while the map is open. */
  static final long WORK_ITEM_LIMIT = 1 << 26;

  private static final Mark[] MARKS = Mark.values();

  private final long rowLength;
  private final long sliceRows;
  private final float[] values;
  private final byte[] marks;

  Survey(List<Long> globalSize) {
    long count = globalSize.stream().reduce(1L, (a, b) -> a * b);
    if (count > WORK_ITEM_LIMIT) {
      throw new DebugException(
          "the map shows at most "
              + WORK_ITEM_LIMIT
              + " work-items, and this launch has "
              + count
              + "; use :across for one group");
    }
    rowLength = globalSize.getFirst();
    sliceRows = globalSize.size() > 1 ? globalSize.get(1) : 1;
    values = new float[(int) count];
    marks = new byte[(int) count];
    // A work-item that faults before it comes here has no value.
    Arrays.fill(values, Float.NaN);
  }

  /** Slices lie below one another, and a single row is wrapped. */
  long width() {
    return rowLength == count() ? Raster.squareWidth(count()) : rowLength;
  }

  @Override
  public void value(long x, long y, long z, double value) {
    int index = index(x, y, z);
    values[index] = (float) value;
    Mark mark = Double.isFinite(value) ? Mark.PLAIN : Mark.NOT_FINITE;
    marks[index] = (byte) Math.max(marks[index], mark.ordinal());
  }

  @Override
  public double value(long index, int channel) {
    return values[(int) index];
  }

  @Override
  public void fault(long x, long y, long z) {
    marks[index(x, y, z)] = (byte) Mark.FAULT.ordinal();
  }

  @Override
  public long count() {
    return marks.length;
  }

  @Override
  public int channels() {
    return 1;
  }

  @Override
  public Mark mark(long index) {
    return MARKS[marks[(int) index]];
  }

  private int index(long x, long y, long z) {
    return (int) ((z * sliceRows + y) * rowLength + x);
  }
}
