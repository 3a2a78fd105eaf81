package cldb.dap.views;

import org.jspecify.annotations.Nullable;

/** The least and the greatest of the finite values seen; null while there is none. */
final class ValueRange {
  private double low = Double.POSITIVE_INFINITY;
  private double high = Double.NEGATIVE_INFINITY;

  void add(double value) {
    if (Double.isFinite(value)) {
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
  }

  @Nullable Double low() {
    return low <= high ? low : null;
  }

  @Nullable Double high() {
    return low <= high ? high : null;
  }
}
