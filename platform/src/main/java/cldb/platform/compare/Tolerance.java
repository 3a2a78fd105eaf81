package cldb.platform.compare;

import cldb.frontend.types.ScalarType;
import cldb.platform.data.Scalars;

/**
 * How far two floating numbers may lie apart. They agree if any one of the bounds holds. Integers
 * must be equal, a NaN agrees with any NaN, and an infinity only with itself.
 *
 * @param ulps in units of the last place of their type
 * @param relative as a fraction of the larger magnitude
 */
public record Tolerance(long ulps, double relative, double absolute) {
  /** Tells whether two numbers, as {@link Scalars} holds them, agree. */
  boolean accepts(ScalarType type, long one, long other) {
    if (one == other || type.isInteger()) {
      return one == other;
    }
    double a = Scalars.toReal(type, one);
    double b = Scalars.toReal(type, other);
    if (!Double.isFinite(a) || !Double.isFinite(b)) {
      return Double.isNaN(a) && Double.isNaN(b);
    }
    double gap = Math.abs(a - b);
    return gap <= absolute
        || gap <= relative * Math.max(Math.abs(a), Math.abs(b))
        || Long.compareUnsigned(ulpsApart(type, one, other), ulps) <= 0;
  }

  /** Counts the steps between two finite numbers; the result is unsigned. */
  private static long ulpsApart(ScalarType type, long one, long other) {
    long sign = 1L << (type.bits() - 1);
    long a = one & (sign - 1);
    long b = other & (sign - 1);
    return ((one ^ other) & sign) == 0 ? Math.abs(a - b) : a + b;
  }
}
