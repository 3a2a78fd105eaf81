package cldb.engine.builtins.math;

/**
 * The single-precision functions that kernels call in their hot loops.
 *
 * <p>Each reduces its argument and sums a short Taylor series in double precision. That needs no
 * tables and stays within 1 ulp (2 for {@code rsqrt}), so exact cases such as {@code pow(10, 2)}
 * come out exact. Rare arguments take the double-precision route.
 */
public final class FloatFunctions {
  private static final double LN_2 = 0.6931471805599453;
  private static final double LN_10 = 2.302585092994046;

  /** Adding this leaves the nearest integer in the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  /** Powers of two beyond this overflow a float or vanish in it. */
  private static final double EXPONENT_LIMIT = 200;

  private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;

  /** The first 33 bits of pi, whose multiples are exact up to {@link #ANGLE_LIMIT}. */
  private static final double PI_HEAD = 0x1.921fb544p1;

  private static final double PI_TAIL = 0x1.0b4611a626331p-33;
  private static final float ANGLE_LIMIT = 0x1p19f;

  private FloatFunctions() {}

  public static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }

  public static float rsqrt(float x) {
    return 1 / sqrt(x);
  }

  public static float exp(float x) {
    return (float) powerOfTwo(x * (1 / LN_2));
  }

  public static float exp2(float x) {
    return (float) powerOfTwo(x);
  }

  public static float exp10(float x) {
    return (float) powerOfTwo(x * (LN_10 / LN_2));
  }

  public static float log(float x) {
    return (float) logarithm(x);
  }

  public static float log2(float x) {
    return (float) (logarithm(x) * (1 / LN_2));
  }

  public static float log10(float x) {
    return (float) (logarithm(x) * (1 / LN_10));
  }

  public static float pow(float x, float y) {
    return isOrdinaryPower(x, y) ? power(x, y) : (float) Exponentials.pow(x, y);
  }

  public static float powr(float x, float y) {
    return isOrdinaryPower(x, y) ? power(x, y) : (float) Exponentials.powr(x, y);
  }

  public static float pown(float x, int n) {
    if (!isOrdinaryPower(Math.abs(x), n)) {
      return (float) Exponentials.pown(x, n);
    }
    float magnitude = power(Math.abs(x), n);
    return (n & 1) == 0 ? magnitude : Math.copySign(magnitude, x);
  }

  public static float cbrt(float x) {
    float magnitude = Math.abs(x);
    return isPositiveAndFinite(magnitude) ? Math.copySign(power(magnitude, 1.0 / 3), x) : x;
  }

  public static float sin(float x) {
    return (float) (Math.abs(x) < ANGLE_LIMIT ? sine(x) : StrictMath.sin(x));
  }

  public static float cos(float x) {
    return (float) (Math.abs(x) < ANGLE_LIMIT ? cosine(x) : StrictMath.cos(x));
  }

  public static float tan(float x) {
    return (float) (Math.abs(x) < ANGLE_LIMIT ? sine(x) / cosine(x) : StrictMath.tan(x));
  }

  public static float tanh(float x) {
    if (Math.abs(x) < 0x1p-12f) {
      return x;
    }
    double growth = powerOfTwo(x * (2 / LN_2));
    return (float) (1 - 2 / (growth + 1));
  }

  public static float hypot(float x, float y) {
    if (Float.isInfinite(x) || Float.isInfinite(y)) {
      return Float.POSITIVE_INFINITY;
    }
    return (float) Math.sqrt((double) x * x + (double) y * y);
  }

  private static boolean isPositiveAndFinite(float x) {
    return x > 0 && x <= Float.MAX_VALUE;
  }

  private static boolean isOrdinaryPower(float x, double y) {
    return isPositiveAndFinite(x) && Double.isFinite(y);
  }

  private static float power(float x, double y) {
    return (float) powerOfTwo(y * (logarithm(x) * (1 / LN_2)));
  }

  private static double powerOfTwo(double z) {
    if (!(Math.abs(z) < EXPONENT_LIMIT)) {
      return z < 0 ? 0 : z * 0x1p200;
    }
    double rounded = z + ROUNDER;
    double scale = Double.longBitsToDouble((Double.doubleToRawLongBits(rounded) + 1023) << 52);
    double r = (z - (rounded - ROUNDER)) * LN_2;
    double r2 = r * r;
    double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
    double high = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
    return (low + r2 * r2 * high) * scale;
  }

  /** Splits x into 2^k * m with m near 1, and sums the series of 2 atanh((m - 1) / (m + 1)). */
  private static double logarithm(float x) {
    if (!isPositiveAndFinite(x)) {
      return StrictMath.log(x);
    }
    long bits = Double.doubleToRawLongBits(x);
    long k = (bits - SQRT_HALF_BITS) >> 52;
    double m = Double.longBitsToDouble(bits - (k << 52));
    double s = (m - 1) / (m + 1);
    double s2 = s * s;
    double s4 = s2 * s2;
    double high = (2.0 / 5 + s2 * (2.0 / 7)) + s4 * (2.0 / 9 + s2 * (2.0 / 11));
    return k * LN_2 + s * ((2 + s2 * (2.0 / 3)) + s4 * high);
  }

  private static double sine(double x) {
    double rounded = x * (1 / Math.PI) + ROUNDER;
    return sineAfterHalfTurns(x, rounded - ROUNDER, rounded);
  }

  private static double cosine(double x) {
    double rounded = (x * (1 / Math.PI) + 0.5) + ROUNDER;
    return sineAfterHalfTurns(x, (rounded - ROUNDER) - 0.5, rounded);
  }

  /** The sine of {@code x - halfTurns * pi}, negated if the last bit of {@code parity} is set. */
  private static double sineAfterHalfTurns(double x, double halfTurns, double parity) {
    double r = (x - halfTurns * PI_HEAD) - halfTurns * PI_TAIL;
    double r2 = r * r;
    double r4 = r2 * r2;
    double low = (1 - r2 * (1.0 / 6)) + r4 * (1.0 / 120 - r2 * (1.0 / 5040));
    double high = (1.0 / 362880 - r2 * (1.0 / 39916800)) + r4 * (1.0 / 6227020800L);
    long sign = Double.doubleToRawLongBits(parity) << 63;
    return Double.longBitsToDouble(Double.doubleToRawLongBits(r * (low + r4 * r4 * high)) ^ sign);
  }
}
