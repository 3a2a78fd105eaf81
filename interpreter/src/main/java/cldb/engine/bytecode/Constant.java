package cldb.engine.bytecode;

/** A value known when the code is made, as the bits that {@link Kind} describes. */
public record Constant(Kind kind, long bits) implements Operand {
  public static Constant of(int value) {
    return new Constant(Kind.I32, value);
  }

  public static Constant of(long value) {
    return new Constant(Kind.I64, value);
  }

  public static Constant of(float value) {
    return new Constant(Kind.F32, Float.floatToRawIntBits(value));
  }

  public static Constant of(double value) {
    return new Constant(Kind.F64, Double.doubleToRawLongBits(value));
  }

  public static Constant zero(Kind kind) {
    return new Constant(kind, 0);
  }

  /** The value as an Integer, Long, Float or Double. */
  public Number value() {
    return switch (kind) {
      case I32 -> Integer.valueOf((int) bits);
      case I64 -> Long.valueOf(bits);
      case F32 -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case F64 -> Double.valueOf(Double.longBitsToDouble(bits));
    };
  }

  @Override
  public String toString() {
    return value().toString();
  }
}
