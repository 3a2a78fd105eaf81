package cldb.engine.builtins.math;

/**
 * The single-precision functions that kernels call in their hot loops.
 *
 * <p>Each reduces its argument and sums a short series, or divides two, in double precision. That
 * needs no tables and stays within 1 ulp (2 for {@code rsqrt}), so exact cases such as {@code
 * pow(10, 2)} come out exact. Rare arguments take the double-precision route. {@code exp} and
 * {@code log} get there in single precision, of which a vector holds twice as many.
 */
public final class FloatFunctions {
  private static final double LN_2 = 0.6931471805599453;
  private static final double LN_10 = 2.302585092994046;

  /** Adding this leaves the nearest integer in the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  private static final float FLOAT_ROUNDER = 0x1.8p23f;
  private static final int FRACTION_BITS = Float.PRECISION - 1;
  private static final int FLOAT_SQRT_HALF_BITS = 0x3f3504f3;
  private static final int FLOAT_MAX_BITS = 0x7f7fffff;

  /** The first 15 bits of ln 2, whose multiples by any exponent are exact. */
  private static final float LN_2_HEAD = 0x1.62e4p-1f;

  private static final float LN_2_TAIL = (float) (LN_2 - LN_2_HEAD);
  private static final float EXP_LIMIT = 110;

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
    float bounded = Math.abs(x) > EXP_LIMIT ? Math.copySign(EXP_LIMIT, x) : x;
    float rounded = bounded * (float) (1 / LN_2) + FLOAT_ROUNDER;
    float k = rounded - FLOAT_ROUNDER;
    float head = bounded - k * LN_2_HEAD;
    float tail = k * LN_2_TAIL;
    float r = head - tail;
    float r2 = r * r;
    float rest =
        r2
            * ((0.5f + r * 0.16666666f)
                + r2 * ((0.041665796f + r * 0.008333452f) + r2 * (0.0013982f + r * 1.9875691e-4f)));
    // In two steps, since the power itself may be no float.
    int twos = Float.floatToRawIntBits(rounded) - Float.floatToRawIntBits(FLOAT_ROUNDER);
    return (1 + (head + (rest - tail))) * twoTo(twos >> 1) * twoTo(twos - (twos >> 1));
  }

  private static float twoTo(int n) {
    return Float.intBitsToFloat((n + Float.MAX_EXPONENT) << FRACTION_BITS);
  }

  public static float exp2(float x) {
    return (float) powerOfTwo(x);
  }

  public static float exp10(float x) {
    return (float) powerOfTwo(x * (LN_10 / LN_2));
  }

  /** As {@link #ordinaryLogarithm}, with the large terms kept apart until the end. */
  public static float log(float x) {
    boolean isTiny = x < Float.MIN_NORMAL;
    int bits = Float.floatToRawIntBits(isTiny ? x * 0x1p25f : x);
    int twos = (bits - FLOAT_SQRT_HALF_BITS) >> FRACTION_BITS;
    float k = (float) (isTiny ? twos - 25 : twos);
    float f = Float.intBitsToFloat(bits - (twos << FRACTION_BITS)) - 1;
    float s = f / (2 + f);
    float s2 = s * s;
    float rest =
        s2 * ((0.6666666f + s2 * 0.40000972f) + s2 * s2 * (0.28498787f + s2 * 0.24279079f));
    float half = 0.5f * f * f;
    float ordinary = (s * (half + rest) + k * LN_2_TAIL - half + f) + k * LN_2_HEAD;
    float ofPositive = x <= Float.MAX_VALUE ? ordinary : x;
    return x > 0 ? ofPositive : x == 0 ? Float.NEGATIVE_INFINITY : Float.NaN;
  }

  public static float log2(float x) {
    return (float) (logarithm(x) * (1 / LN_2));
  }

  public static float log10(float x) {
    return (float) (logarithm(x) * (1 / LN_10));
  }

  public static float pow(float x, float y) {
    float base = Math.abs(x);
    float ofZero = y > 0 ? 1 : 0;
    if (!isOrdinaryPower(x == 0 ? ofZero : base, y)) {
      return (float) Exponentials.pow(x, y);
    }
    float power = power(base, y);
    float magnitude = x == 0 ? 0 : power;
    if (Float.floatToRawIntBits(x) >= 0) {
      return magnitude;
    }
    if (Math.rint(y) != y) {
      return x == 0 ? 0 : Float.NaN;
    }
    return Math.rint(y / 2) == y / 2 ? magnitude : -magnitude;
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

  public static float asin(float x) {
    return (float) Math.copySign(angle(Math.abs(x), Math.sqrt(1 - (double) x * x)), x);
  }

  public static float acos(float x) {
    return (float) angle(Math.sqrt(1 - (double) x * x), x);
  }

  public static float atan(float x) {
    return (float) Math.copySign(angle(Math.abs(x), 1), x);
  }

  public static float atan2(float y, float x) {
    if (Float.isInfinite(x)) {
      return (float) StrictMath.atan2(y, x);
    }
    // The origin lies on the axis of its x.
    float height = Math.abs(y);
    float across = Math.abs(x) + height == 0 ? Math.copySign(1, x) : x;
    return Math.copySign((float) angle(height, across), y);
  }

  /** From 4 on it rounds to 1. */
  public static float erf(float x) {
    double bounded = Math.abs(x) > 4 ? Math.copySign(4, x) : x;
    double t = bounded * bounded;
    double t2 = t * t;
    double above =
        (1.128379169943 + t * 0.19287933165411)
            + t2
                * ((0.055748899182263 + t * 0.0042264165731635)
                    + t2 * (4.1124499459476e-4 + t * 6.7900934309094e-6));
    double below =
        (1 + t * 0.5042682905123)
            + t2
                * ((0.11749495882676 + t * 0.016294887212304)
                    + t2
                        * ((0.0014211492788084 + t * 7.2554621891027e-5)
                            + t2 * 2.6041679556548e-7));
    return (float) (bounded * above / below);
  }

  /** A small quotient is not rounded across a whole number, and its product with y is exact. */
  public static float fmod(float x, float y) {
    double quotient = Math.floor(Math.abs((double) x / y));
    if (!(quotient < 0x1p28) || Float.isInfinite(y)) {
      return x % y;
    }
    return Math.copySign((float) (Math.abs(x) - quotient * Math.abs(y)), x);
  }

  /** Of a point in the upper half plane, other than the origin. */
  private static double angle(double y, double x) {
    double width = Math.abs(x);
    boolean isSteep = y > width;
    double slope = (isSteep ? width : y) / (isSteep ? y : width);
    double t = slope * slope;
    double above =
        (0.99999999912844 + t * 1.1290679778515)
            + t * t * (0.28616063348919 + t * 0.0088964869008497);
    double below = (1 + t * 1.4624011900044) + t * t * (0.57363039767896 + t * 0.050460344958083);
    double flat = slope * above / below;
    double acute = isSteep ? Math.PI / 2 - flat : flat;
    return x < 0 ? Math.PI - acute : acute;
  }

  private static boolean isPositiveAndFinite(float x) {
    // One comparison of bits, where two of floats would be two branches.
    return Float.floatToRawIntBits(x) + Integer.MAX_VALUE < Integer.MIN_VALUE + FLOAT_MAX_BITS;
  }

  private static boolean isOrdinaryPower(float x, double y) {
    return isPositiveAndFinite(Math.abs(y) <= Double.MAX_VALUE ? x : 0);
  }

  private static float power(float x, double y) {
    return (float) powerOfTwo(y * (ordinaryLogarithm(x) * (1 / LN_2)));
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

  private static double logarithm(float x) {
    if (!isPositiveAndFinite(x)) {
      return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x;
    }
    return ordinaryLogarithm(x);
  }

  /** Splits x into 2^k * m with m near 1, and sums the series of 2 atanh((m - 1) / (m + 1)). */
  private static double ordinaryLogarithm(float x) {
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
