package cldb.dap.views;

import cldb.debugger.DebugException;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.value.NumberText;
import cldb.frontend.types.ScalarType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression's value in every work-item of a launch, numbered with x fastest. */
final class WorkItemValues implements Items, StoppedLaunch.Samples {
  /** 8192 by 8192, which takes 320 MB while the map is open, or 580 MB if values need 64 bits. */
  private static final long WORK_ITEM_LIMIT = 1 << 26;

  private static final ItemMark[] MARKS = ItemMark.values();

  private final long rowLength;
  private final long sliceRows;
  private final int[] lowHalves;
  private final byte[] marks;
  private final BitSet hasValue = new BitSet();
  private ScalarType type = ScalarType.FLOAT;

  /** Absent while each is only the sign of its low half. */
  private int @Nullable [] highHalves;

  WorkItemValues(List<Long> globalSize) {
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
    lowHalves = new int[(int) count];
    marks = new byte[(int) count];
  }

  /** Slices lie below one another, and a single row is wrapped. */
  long width() {
    return rowLength == count() ? Raster.squareWidth(count()) : rowLength;
  }

  @Override
  public void value(long x, long y, long z, ScalarType scalar, long bits) {
    int index = index(x, y, z);
    type = scalar;
    lowHalves[index] = (int) bits;
    if (highHalves == null && scalar.size() == Long.BYTES && bits != (int) bits) {
      highHalves = Arrays.stream(lowHalves).map(low -> low >> 31).toArray();
    }
    if (highHalves != null) {
      highHalves[index] = (int) (bits >> 32);
    }
    hasValue.set(index);
    ItemMark mark =
        Double.isFinite(NumberText.toDouble(scalar, bits)) ? ItemMark.PLAIN : ItemMark.NOT_FINITE;
    marks[index] = (byte) Math.max(marks[index], mark.ordinal());
  }

  /** A work-item that faults before it comes here has none. */
  @Override
  public double value(long index, int channel) {
    return hasValue.get((int) index) ? Items.super.value(index, channel) : Double.NaN;
  }

  @Override
  public ScalarType type(int channel) {
    return type;
  }

  @Override
  public long bits(long index, int channel) {
    int low = lowHalves[(int) index];
    return highHalves == null
        ? low
        : (long) highHalves[(int) index] << 32 | Integer.toUnsignedLong(low);
  }

  @Override
  public void fault(long x, long y, long z) {
    marks[index(x, y, z)] = (byte) ItemMark.FAULT.ordinal();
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
  public ItemMark mark(long index) {
    return MARKS[marks[(int) index]];
  }

  private int index(long x, long y, long z) {
    return (int) ((z * sliceRows + y) * rowLength + x);
  }
}
