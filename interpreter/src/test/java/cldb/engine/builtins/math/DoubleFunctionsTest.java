package cldb.engine.builtins.math;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the functions that cldb writes itself with arithmetic of 60 digits. */
class DoubleFunctionsTest {
  private static final MathContext DIGITS = new MathContext(60);
  private static final int SAMPLES = 300;
  private static final BigDecimal PI =
      new BigDecimal("3.14159265358979323846264338327950288419716939937510582097494");

  private final Random random = new Random(5);

  @Test
  void inverseHyperbolicFunctionsAndLog2() {
    BigDecimal one = BigDecimal.ONE;
    for (int i = 0; i < SAMPLES; i++) {
      double x = Math.scalb(random.nextDouble(1, 2), random.nextInt(-40, 40));
      BigDecimal exact = new BigDecimal(x);
      near(log(exact.add(exact.pow(2).add(one).sqrt(DIGITS))), Exponentials.asinh(x), 4);
      BigDecimal above = new BigDecimal(1 + x);
      near(log(above.add(above.pow(2).subtract(one).sqrt(DIGITS))), Exponentials.acosh(1 + x), 4);
      near(log(above).divide(log(BigDecimal.TWO), DIGITS), Exponentials.log2(1 + x), 3);
      near(log(exact).divide(log(BigDecimal.TWO), DIGITS), Exponentials.log2(x), 3);
      BigDecimal below = new BigDecimal(x / (1 + x));
      BigDecimal ratio = one.add(below).divide(one.subtract(below), DIGITS);
      near(log(ratio.sqrt(DIGITS)), Exponentials.atanh(x / (1 + x)), 5);
    }
  }

  @Test
  void roots() {
    for (int i = 0; i < SAMPLES; i++) {
      double x = Math.scalb(random.nextDouble(1, 2), random.nextInt(-1000, 1000));
      int n = random.nextInt(2, 12);
      BigDecimal root = new BigDecimal(Exponentials.rootn(x, n));
      double excess = root.pow(n).divide(new BigDecimal(x), DIGITS).doubleValue() - 1;
      assertEquals(0, excess / n, 2 * Math.ulp(1.0));
    }
  }

  @Test
  void halfTurns() {
    for (int i = 0; i < SAMPLES; i++) {
      double x =
          Math.scalb(random.nextDouble(-1, 1), -random.nextInt(30)) + random.nextInt(4) / 2.0;
      BigDecimal sine = sine(new BigDecimal(x).multiply(PI));
      BigDecimal cosine = sine(new BigDecimal(x).add(new BigDecimal("0.5")).multiply(PI));
      near(sine, HalfTurns.sinpi(x), 4);
      near(cosine, HalfTurns.cospi(x), 4);
      near(sine.divide(cosine, DIGITS), HalfTurns.tanpi(x), 6);
    }
  }

  @Test
  void remquoGivesTheLowBitsOfTheRoundedQuotient() {
    for (int i = 0; i < SAMPLES; i++) {
      double x = Math.scalb((double) random.nextInt(-999, 999), random.nextInt(200));
      double y = Math.scalb((double) random.nextInt(1, 9), random.nextInt(200));
      BigDecimal quotient = new BigDecimal(x).divide(new BigDecimal(y), 0, RoundingMode.HALF_EVEN);
      assertEquals(
          quotient.remainder(new BigDecimal(128)).intValue(), FloatingParts.remquoQuotient(x, y));
    }
  }

  private static void near(BigDecimal exact, double actual, int ulps) {
    assertEquals(exact.doubleValue(), actual, (ulps - 0.5) * Math.ulp(exact.doubleValue()));
  }

  private static BigDecimal sine(BigDecimal x) {
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal term = x;
    for (int n = 1; n < 120; n += 2) {
      sum = sum.add(term, DIGITS);
      term = term.multiply(x.pow(2)).divide(new BigDecimal(-(n + 1) * (n + 2)), DIGITS);
    }
    return sum;
  }

  /** One step of Halley's method triples the digits of a double's logarithm. */
  private static BigDecimal log(BigDecimal x) {
    BigDecimal guess = new BigDecimal(StrictMath.log(x.doubleValue()));
    BigDecimal small = guess.divide(new BigDecimal(1024), DIGITS);
    BigDecimal power = BigDecimal.ONE;
    for (int n = 25; n > 0; n--) {
      power = BigDecimal.ONE.add(power.multiply(small).divide(new BigDecimal(n), DIGITS));
    }
    power = power.pow(1024, DIGITS);
    return guess.add(x.subtract(power).multiply(BigDecimal.TWO).divide(x.add(power), DIGITS));
  }
}
