package cldb.engine.builtins.math;

/** Half precision. A half is computed with as the float of the same value. */
public final class Halves {
  public static final int PRECISION = 11;
  public static final int MIN_EXPONENT = -14;
  public static final float MAX_VALUE = 65504;

  private static final float MIN_VALUE = 0x1p-24f;
  private static final int SIGN = 0x8000;
  private static final int FRACTION = 0x3ff;
  private static final int EXTRA_FRACTION_BITS = Float.PRECISION - PRECISION;
  private static final int FLOAT_INFINITY = 0x7f800000;

  private Halves() {}

  /** The nearest half. */
  public static float round(float x) {
    return Float.float16ToFloat(Float.floatToFloat16(x));
  }

  /** The 16 bits of the nearest half, zero-extended. */
  public static int toBits(float x) {
    int bits = Float.floatToFloat16(x) & 0xffff;
    return Float.isNaN(x) ? nanToBits(Float.floatToRawIntBits(x), bits) : bits;
  }

  /** Keeps every bit of a NaN, since kernels move other 16-bit data as halves. */
  public static float fromBits(int bits) {
    float value = Float.float16ToFloat((short) bits);
    return Float.isNaN(value)
        ? Float.intBitsToFloat(
            (bits & SIGN) << Short.SIZE | FLOAT_INFINITY | (bits & FRACTION) << EXTRA_FRACTION_BITS)
        : value;
  }

  private static int nanToBits(int floatBits, int quietened) {
    int fraction = floatBits >> EXTRA_FRACTION_BITS & FRACTION;
    return fraction == 0 ? quietened : (quietened & ~FRACTION) | fraction;
  }

  public static float nextafter(float x, float y) {
    if (Float.isNaN(x) || Float.isNaN(y)) {
      return Float.NaN;
    }
    if (x == y) {
      return y;
    }
    if (x == 0) {
      return Math.copySign(MIN_VALUE, y);
    }
    return fromBits(toBits(x) + ((x < y) == (x > 0) ? 1 : -1));
  }
}
