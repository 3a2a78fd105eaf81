package cldb.engine.builtins.math;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowingTest {
  private final Random random = new Random(2);

  @ParameterizedTest
  @EnumSource
  void longsRoundAsExactArithmeticDoes(Rounding mode) {
    for (int i = 0; i < 5000; i++) {
      long x = sparseLong();
      BigDecimal signed = new BigDecimal(x);
      BigDecimal unsigned = new BigDecimal(Long.toUnsignedString(x));
      int code = mode.ordinal();
      assertEquals(toDouble(signed, mode), Narrowing.signedToDouble(x, code));
      assertEquals(toDouble(unsigned, mode), Narrowing.unsignedToDouble(x, code));
      assertEquals(
          toFloat(signed, mode), Narrowing.toFloat(Narrowing.signedToStickyDouble(x), code));
      assertEquals(
          toFloat(unsigned, mode), Narrowing.toFloat(Narrowing.unsignedToStickyDouble(x), code));
    }
  }

  @ParameterizedTest
  @EnumSource
  void doublesRoundToFloatAsExactArithmeticDoes(Rounding mode) {
    for (int i = 0; i < 5000; i++) {
      double x = Math.scalb((double) (sparseLong() | 1), random.nextInt(-215, 63));
      assertEquals(toFloat(new BigDecimal(x), mode), Narrowing.toFloat(x, mode.ordinal()), 0);
    }
  }

  @Test
  void halvesRoundOnceAndInTheirMode() {
    for (int bits = 0; bits < 0x7bff; bits++) {
      float low = Halves.fromBits(bits);
      float high = Halves.fromBits(bits + 1);
      double tie = (low + (double) high) / 2;
      assertEquals(bits % 2 == 0 ? low : high, toHalf(tie, Rounding.NEAREST_EVEN));
      assertEquals(high, toHalf(Math.nextUp(tie), Rounding.NEAREST_EVEN));
      assertEquals(low, toHalf(Math.nextDown(tie), Rounding.NEAREST_EVEN));
      assertEquals(-low, toHalf(-tie, Rounding.TOWARD_ZERO));
      assertEquals(-low, toHalf(-tie, Rounding.UP));
      assertEquals(-high, toHalf(-tie, Rounding.DOWN));
      assertEquals(high, Halves.nextafter(low, Float.POSITIVE_INFINITY));
    }
  }

  @Test
  void overflowGivesInfinityOnlyWhenRoundingOutward() {
    assertEquals(Float.POSITIVE_INFINITY, toHalf(65520, Rounding.NEAREST_EVEN));
    assertEquals(Float.POSITIVE_INFINITY, toHalf(65505, Rounding.UP));
    assertEquals(65504, toHalf(Double.MAX_VALUE, Rounding.DOWN));
    assertEquals(-65504, toHalf(-1e9, Rounding.TOWARD_ZERO));
    assertEquals(Float.NEGATIVE_INFINITY, toHalf(Double.NEGATIVE_INFINITY, Rounding.UP));
    assertEquals(0x1p-24f, toHalf(Double.MIN_VALUE, Rounding.UP));
    assertEquals(Float.MIN_VALUE, Narrowing.toFloat(Double.MIN_VALUE, Rounding.UP.ordinal()));
  }

  @Test
  void unsignedLongsSaturate() {
    assertEquals(0, Narrowing.toUnsignedLong(Double.NaN));
    assertEquals(0, Narrowing.toUnsignedLong(-5));
    assertEquals(Long.MIN_VALUE + 2048, Narrowing.toUnsignedLong(0x1p63 + 2048));
    assertEquals(-1, Narrowing.toUnsignedLong(0x1p64));
  }

  private static float toHalf(double x, Rounding mode) {
    return Narrowing.toHalf(x, mode.ordinal());
  }

  /** Few set bits make ties and near ties common. */
  private long sparseLong() {
    long x = 0;
    for (int count = random.nextInt(1, 6); count > 0; count--) {
      x |= 1L << random.nextInt(64);
    }
    return random.nextBoolean() ? x : -x;
  }

  private static double toDouble(BigDecimal exact, Rounding mode) {
    double near = exact.doubleValue();
    return direct(exact, near, Math.nextDown(near), Math.nextUp(near), mode);
  }

  private static float toFloat(BigDecimal exact, Rounding mode) {
    float near = exact.floatValue();
    return (float) direct(exact, near, Math.nextDown(near), Math.nextUp(near), mode);
  }

  private static double direct(
      BigDecimal exact, double near, double below, double above, Rounding mode) {
    int error = new BigDecimal(near).compareTo(exact);
    double floor = error > 0 ? below : near;
    double ceiling = error < 0 ? above : near;
    return switch (mode) {
      case NEAREST_EVEN -> near;
      case UP -> ceiling;
      case DOWN -> floor;
      case TOWARD_ZERO -> exact.signum() < 0 ? ceiling : floor;
    };
  }
}
