package cldb.engine.builtins.math;

/** Powers, logarithms and inverse hyperbolic functions that Java lacks or defines otherwise. */
public final class Exponentials {
  private static final double LN_2 = 0.6931471805599453;
  private static final double SQRT_2 = 1.4142135623730951;

  /** Above this, adding 1 to the square changes nothing. */
  private static final double LARGE = 0x1p28;

  private Exponentials() {}

  public static double rsqrt(double x) {
    return 1 / Math.sqrt(x);
  }

  public static double exp2(double x) {
    return StrictMath.pow(2, x);
  }

  public static double exp10(double x) {
    return StrictMath.pow(10, x);
  }

  public static double log2(double x) {
    if (!(x > 0 && x <= Double.MAX_VALUE)) {
      return StrictMath.log(x);
    }
    int exponent = FloatingParts.ilogb(x);
    if (Math.scalb(x, -exponent) > SQRT_2) {
      exponent++;
    }
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }

  /** Unlike Java, C gives 1 for any power of 1 and for infinite powers of -1. */
  public static double pow(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
  }

  public static double pown(double x, int n) {
    return StrictMath.pow(x, n);
  }

  /** {@code exp(y * log(x))}, with the NaNs which that formula implies. */
  public static double powr(double x, double y) {
    boolean indeterminate = y == 0 && (x == 0 || Double.isInfinite(x));
    return !(x >= 0) || indeterminate ? Double.NaN : StrictMath.pow(Math.abs(x), y);
  }

  public static double rootn(double x, int n) {
    boolean odd = (n & 1) != 0;
    if (n == 0 || (x < 0 && !odd)) {
      return Double.NaN;
    }
    double magnitude = Math.abs(x);
    double inverse = 1.0 / n;
    double root = StrictMath.pow(magnitude, inverse);
    if (root > 0 && root <= Double.MAX_VALUE) {
      // The rounding error of 1/n is magnified by log(x), so take it out again.
      root += root * (Math.fma(-inverse, n, 1) / n * StrictMath.log(magnitude));
    }
    return odd ? Math.copySign(root, x) : root;
  }

  public static double asinh(double x) {
    double a = Math.abs(x);
    double magnitude =
        a > LARGE
            ? StrictMath.log(a) + LN_2
            : StrictMath.log1p(a + a * a / (1 + Math.sqrt(1 + a * a)));
    return Math.copySign(magnitude, x);
  }

  public static double acosh(double x) {
    if (x < 1) {
      return Double.NaN;
    }
    double t = x - 1;
    return x > LARGE ? StrictMath.log(x) + LN_2 : StrictMath.log1p(t + Math.sqrt(t * (t + 2)));
  }

  public static double atanh(double x) {
    double a = Math.abs(x);
    return Math.copySign(0.5 * StrictMath.log1p(2 * a / (1 - a)), x);
  }
}
