package cldb.debugger.buffers;

import cldb.debugger.DebugException;
import cldb.debugger.Task;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import java.math.BigInteger;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The minimum, maximum, sum and NaNs of some numbers of a buffer. */
public final class Statistics {
  /** An element with up to so many components or members gets a line for each. */
  private static final int MOST_COLUMNS = 64;

  private static final long NUMBERS_BETWEEN_LOOKS = 1 << 20;
  private static final long NONE = -1;

  private final Elements elements;
  private final DoubleSummaryStatistics finite = new DoubleSummaryStatistics();
  private BigInteger carried = BigInteger.ZERO;
  private long wholeSum;
  private boolean hasFloats;
  private long least = NONE;
  private long greatest = NONE;
  private long firstNan = NONE;
  private long nans;
  private long infinities;

  private Statistics(Elements elements) {
    this.elements = elements;
  }

  /** A heading, and a line for all numbers or for each component or member. */
  public static String of(String name, Elements elements, Task task) {
    long perElement = elements.layout().count();
    boolean split = perElement <= MOST_COLUMNS && !(elements.type() instanceof ArrayType);
    List<Statistics> columns =
        Stream.generate(() -> new Statistics(elements)).limit(split ? perElement : 1).toList();
    long numbers = elements.numbers();
    for (long number = 0; number < numbers; number++) {
      if (number % NUMBERS_BETWEEN_LOOKS == 0) {
        task.progress((double) number / numbers);
        if (task.isCancelled()) {
          throw new DebugException("cancelled");
        }
      }
      columns.get((int) (number % columns.size())).add(number);
    }
    var lines = new StringJoiner("\n");
    lines.add("%s: %d elements of %s".formatted(name, elements.count(), elements.type()));
    for (int column = 0; numbers > 0 && column < columns.size(); column++) {
      String label =
          columns.size() == 1 ? "" : elements.selector(column).replace("[0].", ".") + ": ";
      lines.add(label + columns.get(column).text());
    }
    return lines.toString();
  }

  private void add(long number) {
    ScalarType type = elements.typeOf(number);
    long bits = elements.get(number);
    double value = Scalars.toReal(type, bits);
    hasFloats |= type.isFloating();
    if (Double.isNaN(value)) {
      firstNan = nans++ == 0 ? number : firstNan;
      return;
    }
    least = least == NONE || compare(type, bits, least) < 0 ? number : least;
    greatest = greatest == NONE || compare(type, bits, greatest) > 0 ? number : greatest;
    if (Double.isInfinite(value)) {
      infinities++;
      return;
    }
    finite.accept(value);
    if (type.size() == Long.BYTES && type.isInteger()) {
      carried = carried.add(new BigInteger(Scalars.text(type, bits)));
    } else if (type.isInteger()) {
      addWhole(bits);
    }
  }

  private void addWhole(long value) {
    wholeSum += value;
    if (Math.abs(wholeSum) > Long.MAX_VALUE / 2) {
      carried = carried.add(BigInteger.valueOf(wholeSum));
      wholeSum = 0;
    }
  }

  /** A double cannot tell all longs apart. */
  private int compare(ScalarType type, long bits, long otherNumber) {
    ScalarType otherType = elements.typeOf(otherNumber);
    long other = elements.get(otherNumber);
    if (type.isFloating() || type != otherType) {
      return Double.compare(Scalars.toReal(type, bits), Scalars.toReal(otherType, other));
    }
    return type.isSigned() ? Long.compare(bits, other) : Long.compareUnsigned(bits, other);
  }

  private String text() {
    var parts = new StringJoiner(", ");
    if (least != NONE) {
      parts.add("min " + valueAndPlace(least)).add("max " + valueAndPlace(greatest));
    }
    if (!hasFloats) {
      parts.add("sum " + carried.add(BigInteger.valueOf(wholeSum)));
    } else if (finite.getCount() > 0) {
      String sum = Scalars.text(ScalarType.DOUBLE, Double.doubleToLongBits(finite.getSum()));
      parts.add("sum " + sum + (nans + infinities > 0 ? " of the finite" : ""));
    }
    if (finite.getCount() > 0) {
      parts.add("mean " + Scalars.sixDigits(finite.getAverage()));
    }
    if (infinities > 0) {
      parts.add(infinities + " infinite");
    }
    if (hasFloats) {
      parts.add(nans + " NaN" + (nans > 0 ? ", the first at " + elements.selector(firstNan) : ""));
    }
    return parts.toString();
  }

  private String valueAndPlace(long number) {
    return Scalars.text(elements.typeOf(number), elements.get(number))
        + " at "
        + elements.selector(number);
  }
}
