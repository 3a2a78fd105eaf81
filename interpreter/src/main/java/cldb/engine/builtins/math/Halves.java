package cldb.engine.builtins.math;

/** Half precision. A half is computed with as the float of the same value. */
public final class Halves {
  public static final int PRECISION = 11;
  public static final int MIN_EXPONENT = -14;
  public static final float MAX_VALUE = 65504;

  private static final float MIN_VALUE = 0x1p-24f;

  private Halves() {}

  /** The nearest half. */
  public static float round(float x) {
    return Float.float16ToFloat(Float.floatToFloat16(x));
  }

  /** The 16 bits of the nearest half, zero-extended. */
  public static int toBits(float x) {
    return Float.floatToFloat16(x) & 0xffff;
  }

  public static float fromBits(int bits) {
    return Float.float16ToFloat((short) bits);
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
