package cldb.engine.builtins.lanes;

import cldb.engine.builtins.math.Extremes;
import java.util.function.LongBinaryOperator;

/** How a collective combines two values, given as bits. Narrow integers come widened. */
public enum Fold implements LongBinaryOperator {
  ADD,
  MUL,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  UNSIGNED_MIN,
  UNSIGNED_MAX,
  FLOAT_ADD,
  FLOAT_MUL,
  FLOAT_MIN,
  FLOAT_MAX,
  DOUBLE_ADD,
  DOUBLE_MUL,
  DOUBLE_MIN,
  DOUBLE_MAX;

  @Override
  public long applyAsLong(long a, long b) {
    return switch (this) {
      case ADD -> a + b;
      case MUL -> a * b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case UNSIGNED_MIN -> Extremes.umin(a, b);
      case UNSIGNED_MAX -> Extremes.umax(a, b);
      case FLOAT_ADD -> bits(asFloat(a) + asFloat(b));
      case FLOAT_MUL -> bits(asFloat(a) * asFloat(b));
      case FLOAT_MIN -> bits(Extremes.fmin(asFloat(a), asFloat(b)));
      case FLOAT_MAX -> bits(Extremes.fmax(asFloat(a), asFloat(b)));
      case DOUBLE_ADD -> bits(asDouble(a) + asDouble(b));
      case DOUBLE_MUL -> bits(asDouble(a) * asDouble(b));
      case DOUBLE_MIN -> bits(Extremes.fmin(asDouble(a), asDouble(b)));
      case DOUBLE_MAX -> bits(Extremes.fmax(asDouble(a), asDouble(b)));
    };
  }

  private static float asFloat(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double asDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
