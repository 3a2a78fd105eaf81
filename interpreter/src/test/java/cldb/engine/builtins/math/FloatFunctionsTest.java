package cldb.engine.builtins.math;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FloatFunctionsTest {
  private static final int SAMPLES = 60_000;
  private static final float[] EDGES = {
    0f,
    1f,
    2f,
    0.5f,
    3f,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NaN,
    88.72284f,
    103.9f,
    128f,
    149f,
    150f,
    0x1p19f,
    0x1p-12f,
    (float) Math.PI,
    (float) (Math.PI / 2),
    252.89821f,
    52516.434f
  };

  private final Random random = new Random(1);

  private interface FloatFunction {
    float apply(float x);
  }

  private record Case(String name, FloatFunction fast, DoubleUnaryOperator reference) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> functions() {
    return Stream.of(
        new Case("exp", FloatFunctions::exp, StrictMath::exp),
        new Case("exp2", FloatFunctions::exp2, x -> StrictMath.pow(2, x)),
        new Case("exp10", FloatFunctions::exp10, x -> StrictMath.pow(10, x)),
        new Case("log", FloatFunctions::log, StrictMath::log),
        new Case("log2", FloatFunctions::log2, x -> StrictMath.log(x) / StrictMath.log(2)),
        new Case("log10", FloatFunctions::log10, StrictMath::log10),
        new Case("cbrt", FloatFunctions::cbrt, StrictMath::cbrt),
        new Case("sin", FloatFunctions::sin, StrictMath::sin),
        new Case("cos", FloatFunctions::cos, StrictMath::cos),
        new Case("tan", FloatFunctions::tan, StrictMath::tan),
        new Case("asin", FloatFunctions::asin, StrictMath::asin),
        new Case("acos", FloatFunctions::acos, StrictMath::acos),
        new Case("atan", FloatFunctions::atan, StrictMath::atan),
        new Case("erf", FloatFunctions::erf, SpecialFunctions::erf),
        new Case("tanh", FloatFunctions::tanh, StrictMath::tanh));
  }

  @ParameterizedTest
  @MethodSource("functions")
  void staysWithinOneUlp(Case function) {
    for (int i = 0; i < 2 * EDGES.length + SAMPLES; i++) {
      float x = i < 2 * EDGES.length ? edge(i) : sample();
      check(function.reference.applyAsDouble(x), function.fast.apply(x), x, 0);
    }
  }

  @Test
  void sineAndCosineKeepTheirPrecisionNearZeros() {
    for (int quarterTurns = 1; quarterTurns < 340_000; quarterTurns++) {
      float x = (float) (quarterTurns * (Math.PI / 2));
      check(StrictMath.sin(x), FloatFunctions.sin(x), x, 0);
      check(StrictMath.cos(x), FloatFunctions.cos(x), x, 0);
    }
  }

  @Test
  void powersStayWithinOneUlp() {
    for (int i = 0; i < SAMPLES; i++) {
      float x = i < 4000 ? edge(random.nextInt(2 * EDGES.length)) : sample();
      float nearLimit = (float) (random.nextDouble(-105, 90) / Math.log(x));
      float y = i < 4000 ? edge(random.nextInt(2 * EDGES.length)) : nearLimit;
      check(Exponentials.pow(x, y), FloatFunctions.pow(x, y), x, y);
      check(Exponentials.powr(x, y), FloatFunctions.powr(x, y), x, y);
      int n = random.nextInt(-9, 10);
      check(StrictMath.pow(x, n), FloatFunctions.pown(x, n), x, n);
      check(StrictMath.pow(x, n), FloatFunctions.pow(x, n), x, n);
    }
  }

  @Test
  void anglesStayWithinOneUlpAndRemaindersAreExact() {
    for (int i = 0; i < SAMPLES; i++) {
      float x = i < 8000 ? edge(random.nextInt(2 * EDGES.length)) : sample();
      float y = i < 8000 ? edge(random.nextInt(2 * EDGES.length)) : sample();
      check(StrictMath.atan2(y, x), FloatFunctions.atan2(y, x), x, y);
      assertEquals(x % y, FloatFunctions.fmod(x, y));
      float multiple = y * random.nextInt(1 << random.nextInt(31));
      assertEquals(multiple % y, FloatFunctions.fmod(multiple, y));
    }
  }

  @Test
  void exactCasesAreExact() {
    for (int n = -149; n < 128; n++) {
      assertEquals(Math.scalb(1f, n), FloatFunctions.exp2(n));
      assertEquals(n, FloatFunctions.log2(Math.scalb(1f, n)));
    }
    for (int n = 1; n < 256; n++) {
      assertEquals(n * n, FloatFunctions.pow(n, 2));
      assertEquals(n * n * n, FloatFunctions.pow(n, 3));
      assertEquals(n, FloatFunctions.pow(n * n, 0.5f));
      assertEquals(n, FloatFunctions.cbrt(n * n * n));
    }
    assertEquals(3, FloatFunctions.log10(1000));
    assertEquals(1000, FloatFunctions.exp10(3));
    assertEquals(1, FloatFunctions.cos(0));
  }

  private static float edge(int index) {
    return index % 2 == 0 ? EDGES[index / 2] : -EDGES[index / 2];
  }

  /** Any bit pattern, an everyday magnitude, or a number near 1. */
  private float sample() {
    return switch (random.nextInt(3)) {
      case 0 -> Float.intBitsToFloat(random.nextInt());
      case 1 -> Math.scalb(random.nextFloat(-1, 1), random.nextInt(-4, 21));
      default -> 1 + Math.scalb(random.nextFloat(-1, 1), -random.nextInt(24));
    };
  }

  private static void check(double exact, float actual, float x, float y) {
    float rounded = (float) exact;
    boolean special = exact == 0 || !Float.isFinite(rounded);
    if (special
        ? Float.compare(rounded, actual) != 0
        : !(Math.abs(actual - exact) <= Math.ulp(rounded))) {
      fail("at (" + x + ", " + y + "): expected " + exact + " but was " + actual);
    }
  }
}
