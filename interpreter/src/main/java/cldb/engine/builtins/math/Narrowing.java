package cldb.engine.builtins.math;

/** Conversions that lose precision or range in a way that no Java cast does. */
public final class Narrowing {
  private static final int DOUBLE_SURPLUS_BITS = Long.SIZE - Double.PRECISION;

  private Narrowing() {}

  public static float toFloat(double x, int rounding) {
    return (float) round(x, Float.PRECISION, Float.MIN_EXPONENT, Float.MAX_VALUE, rounding);
  }

  /** The result is a half, held in a float. Going through float first would round twice. */
  public static float toHalf(double x, int rounding) {
    return (float) round(x, Halves.PRECISION, Halves.MIN_EXPONENT, Halves.MAX_VALUE, rounding);
  }

  public static double signedToDouble(long x, int rounding) {
    return toDouble(Math.abs(x), x < 0, rounding);
  }

  public static double unsignedToDouble(long x, int rounding) {
    return toDouble(x, false, rounding);
  }

  /** A double that rounds to float or half just as {@code x} itself does, in any mode. */
  public static double signedToStickyDouble(long x) {
    return Math.copySign(unsignedToStickyDouble(Math.abs(x)), (double) x);
  }

  /** See {@link #signedToStickyDouble}. */
  public static double unsignedToStickyDouble(long x) {
    if (x >>> Double.PRECISION == 0) {
      return (double) x;
    }
    long sticky = x << Double.PRECISION == 0 ? 0 : 1;
    return (double) (x >>> DOUBLE_SURPLUS_BITS | sticky) * (1 << DOUBLE_SURPLUS_BITS);
  }

  /** Truncates, saturates, and turns NaN into 0. */
  public static long toUnsignedLong(double x) {
    return x >= 0x1p63 ? (long) (x - 0x1p63) | Long.MIN_VALUE : Math.max((long) x, 0);
  }

  private static double toDouble(long magnitude, boolean negative, int mode) {
    int dropped = Math.max(0, DOUBLE_SURPLUS_BITS - Long.numberOfLeadingZeros(magnitude));
    long kept = magnitude >>> dropped;
    long rest = magnitude - (kept << dropped);
    boolean carry =
        mode == Rounding.TO_NEAREST
            ? 2 * rest + (kept & 1) > 1L << dropped
            : !Rounding.truncates(mode, negative);
    double result = (double) (rest != 0 && carry ? kept + 1 : kept) * (1 << dropped);
    return negative ? -result : result;
  }

  private static double round(double x, int precision, int minExponent, double max, int mode) {
    if (!Double.isFinite(x)) {
      return x;
    }
    double quantum = Math.scalb(1.0, Math.max(Math.getExponent(x), minExponent) - precision + 1);
    double rounded = Rounding.toIntegral(x / quantum, mode) * quantum;
    if (Math.abs(rounded) <= max) {
      return rounded;
    }
    return Math.copySign(Rounding.truncates(mode, x < 0) ? max : Double.POSITIVE_INFINITY, x);
  }
}
