package cldb.platform.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import cldb.frontend.types.ScalarType;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers of any scalar type, held as their bits in a long. Integers are extended by sign. */
public final class Scalars {
  private Scalars() {}

  /** Reads one number. */
  public static long load(ScalarType type, MemorySegment memory, long offset) {
    long bits =
        switch ((int) type.size()) {
          case 1 -> memory.get(JAVA_BYTE, offset);
          case 2 -> memory.get(JAVA_SHORT_UNALIGNED, offset);
          case 4 -> memory.get(JAVA_INT_UNALIGNED, offset);
          default -> memory.get(JAVA_LONG_UNALIGNED, offset);
        };
    return type.wrap(bits);
  }

  /** Writes one number, dropping the bits that do not fit. */
  public static void store(ScalarType type, MemorySegment memory, long offset, long bits) {
    switch ((int) type.size()) {
      case 1 -> memory.set(JAVA_BYTE, offset, (byte) bits);
      case 2 -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
      case 4 -> memory.set(JAVA_INT_UNALIGNED, offset, (int) bits);
      default -> memory.set(JAVA_LONG_UNALIGNED, offset, bits);
    }
  }

  /** Returns the nearest double. */
  public static double toReal(ScalarType type, long bits) {
    return switch (type) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case ULONG -> bits < 0 ? ((bits >>> 1) | (bits & 1)) * 2.0 : (double) bits;
      default -> (double) bits;
    };
  }

  /** Rounds to a floating type. */
  public static long fromReal(ScalarType type, double value) {
    return switch (type) {
      case HALF -> Short.toUnsignedLong(Float.floatToFloat16(roundToOdd(value)));
      case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
      default -> Double.doubleToRawLongBits(value);
    };
  }

  /** Returns the least value of an integer type. */
  public static BigInteger least(ScalarType type) {
    return type.isSigned() ? BigInteger.ONE.shiftLeft(type.bits() - 1).negate() : BigInteger.ZERO;
  }

  /** Returns the greatest value of an integer type. */
  public static BigInteger greatest(ScalarType type) {
    int bits = type == ScalarType.BOOL ? 1 : type.bits() - (type.isSigned() ? 1 : 0);
    return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
  }

  /** Writes the fewest digits that read back as the same number: 7, 0.1, 1e+30, nan, -inf. */
  public static String text(ScalarType type, long bits) {
    if (type.isInteger()) {
      return type == ScalarType.ULONG ? Long.toUnsignedString(bits) : Long.toString(bits);
    }
    double value = toReal(type, bits);
    if (value == 0 || !Double.isFinite(value)) {
      return special(value);
    }
    BigDecimal shortest =
        switch (type) {
          case HALF -> shortestHalf(value);
          case FLOAT -> new BigDecimal(Float.toString((float) value));
          default -> BigDecimal.valueOf(value);
        };
    return layOut(shortest, 16);
  }

  /** Writes a real number as C's {@code %g} does. */
  public static String sixDigits(double value) {
    return value == 0 || !Double.isFinite(value)
        ? special(value)
        : layOut(new BigDecimal(value).round(new MathContext(6, RoundingMode.HALF_EVEN)), 6);
  }

  private static String special(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    return (Math.copySign(1, value) < 0 ? "-" : "") + (value == 0 ? "0" : "inf");
  }

  private static String layOut(BigDecimal number, int mostWholeDigits) {
    BigDecimal digits = number.stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -4 && exponent < mostWholeDigits) {
      return digits.toPlainString();
    }
    return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static BigDecimal shortestHalf(double value) {
    long wanted = fromReal(ScalarType.HALF, value);
    BigDecimal rounded;
    int digits = value == Math.rint(value) ? 5 : 1;
    do {
      rounded = new BigDecimal(value).round(new MathContext(digits++));
    } while (fromReal(ScalarType.HALF, rounded.doubleValue()) != wanted);
    return rounded;
  }

  /** A float that rounds to the same half as the double would. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    boolean isOdd = (Float.floatToRawIntBits(nearest) & 1) != 0;
    return nearest == value || isOdd || !Float.isFinite(nearest)
        ? nearest
        : Math.nextAfter(nearest, value);
  }
}
