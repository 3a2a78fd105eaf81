package cldb.engine.builtins.math;

/**
 * Functions that take a floating-point number apart. They are exact, so the double-precision
 * versions serve float and half as well.
 */
public final class FloatingParts {
  /** {@code remquo} gives the low seven bits of the quotient. */
  private static final int QUOTIENT_MODULUS = 128;

  private FloatingParts() {}

  public static double trunc(double x) {
    return Math.copySign(Math.floor(Math.abs(x)), x);
  }

  /** Ties go away from zero. Adding 0.5 itself would carry the number just below it up to 1. */
  public static double round(double x) {
    return Math.copySign(Math.floor(Math.abs(x) + 0x1.fffffffffffffp-2), x);
  }

  public static int ilogb(double x) {
    if (x == 0) {
      return Integer.MIN_VALUE;
    }
    if (!Double.isFinite(x)) {
      return Integer.MAX_VALUE;
    }
    return Math.abs(x) < Double.MIN_NORMAL
        ? Math.getExponent(x * 0x1p54) - 54
        : Math.getExponent(x);
  }

  public static double logb(double x) {
    if (x == 0) {
      return Double.NEGATIVE_INFINITY;
    }
    return Double.isFinite(x) ? ilogb(x) : Math.abs(x);
  }

  public static int frexpExponent(double x) {
    return x == 0 || !Double.isFinite(x) ? 0 : ilogb(x) + 1;
  }

  public static double frexp(double x) {
    return Math.scalb(x, -frexpExponent(x));
  }

  public static double modf(double x) {
    return Math.copySign(Double.isInfinite(x) ? 0 : x - trunc(x), x);
  }

  /** The part above the floor, but at most {@code belowOne}, the type's last number before 1. */
  public static double fract(double x, double belowOne) {
    if (x == 0 || Double.isInfinite(x)) {
      return Math.copySign(0, x);
    }
    return Math.min(x - Math.floor(x), belowOne);
  }

  public static double fmod(double x, double y) {
    return x % y;
  }

  public static int remquoQuotient(double x, double y) {
    double divisor = Math.abs(y);
    double dividend = Math.abs(x) % (divisor * QUOTIENT_MODULUS);
    double remainder = StrictMath.IEEEremainder(dividend, divisor);
    int quotient = (int) Math.rint(dividend / divisor - remainder / divisor) % QUOTIENT_MODULUS;
    return (x < 0) == (y < 0) ? quotient : -quotient;
  }

  public static float nextafter(float x, float y) {
    return Math.nextAfter(x, y);
  }

  public static double nextafter(double x, double y) {
    return Math.nextAfter(x, y);
  }
}
