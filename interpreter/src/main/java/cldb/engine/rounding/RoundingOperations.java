package cldb.engine.rounding;

/**
 * What a rewritten kernel calls in place of exact rounding. Each result depends only on its
 * operands and a salt, so a run repeats on any number of cores.
 */
public final class RoundingOperations {
  /** The salt that moves every result up, as a biased function would. */
  static final long UP = 0;

  /** The salt that moves every result down. */
  static final long DOWN = 1;

  private RoundingOperations() {}

  /** An exact sum stays, since every device gives it, fused or not. */
  public static float sum(float a, float b, long salt) {
    float sum = a + b;
    boolean isExact = sum - a == b && sum - b == a;
    return isExact ? sum : (float) step(sum, Math.ulp(sum), salt);
  }

  public static double sum(double a, double b, long salt) {
    double sum = a + b;
    return sum - a == b && sum - b == a ? sum : step(sum, Math.ulp(sum), salt);
  }

  /** A device that fuses a product with a sum does not round it at all. */
  public static float product(float a, float b, long salt) {
    float product = a * b;
    return (double) a * b == product ? product : (float) step(product, Math.ulp(product), salt);
  }

  public static double product(double a, double b, long salt) {
    double product = a * b;
    return Math.fma(a, b, -product) == 0 ? product : step(product, Math.ulp(product), salt);
  }

  /** Moves a float that is about to be rounded to a half, unless it is one. */
  public static float beforeHalf(float value, long salt) {
    boolean isExact = Float.float16ToFloat(Float.floatToFloat16(value)) == value;
    return isExact ? value : (float) step(value, Math.max(0x1p-24, Math.ulp(value) * 0x1p13), salt);
  }

  /** Moves a result by up to a fraction of itself, plus an amount. */
  public static float near(float value, double fraction, double amount, long salt) {
    return (float) near((double) value, fraction, amount, salt);
  }

  public static double near(double value, double fraction, double amount, long salt) {
    return step(value, (Math.abs(value) * fraction + amount) / 2, salt);
  }

  /** A device need not have denormal floats. */
  public static float flushed(float value) {
    return Math.abs(value) < Float.MIN_NORMAL ? Math.copySign(0f, value) : value;
  }

  /** Moves by one or two units, either way. */
  private static double step(double value, double unit, long salt) {
    if (!Double.isFinite(value) || unit == 0) {
      return value;
    }
    if (salt == UP || salt == DOWN) {
      return value + (salt == UP ? 2 : -2) * unit;
    }
    long mixed = mix(Double.doubleToRawLongBits(value) ^ salt);
    return value + (mixed < 0 ? -unit : unit) * (1 + (mixed >>> 62 & 1));
  }

  /** Lets every bit of the number decide the high bits of the result. */
  static long mix(long number) {
    long spread = (number ^ number >>> 32) * 0x9E3779B97F4A7C15L;
    return (spread ^ spread >>> 29) * 0x9E3779B97F4A7C15L;
  }
}
