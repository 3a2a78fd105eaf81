package cldb.platform.random;

/** An integer type of OpenCL C, scalar or vector. */
record IntegerType(int bits, boolean signed, int components) {
  static final IntegerType INT = new IntegerType(32, true, 1);
  static final IntegerType UINT = new IntegerType(32, false, 1);
  static final IntegerType ULONG = new IntegerType(64, false, 1);

  boolean isVector() {
    return components > 1;
  }

  IntegerType withComponents(int count) {
    return new IntegerType(bits, signed, count);
  }

  IntegerType withSign(boolean sign) {
    return new IntegerType(bits, sign, components);
  }

  /** The type in which sums and products of this one wrap around instead of overflowing. */
  IntegerType wrapping() {
    return new IntegerType(isVector() ? bits : Math.max(bits, 32), false, components);
  }

  /** Converts an integer expression that has as many components as this type. */
  String convert(String expression) {
    return (isVector() ? "convert_%s(%s)" : "((%s)(%s))").formatted(this, expression);
  }

  String literal(long value) {
    return "((%s)((%s)0x%xul))".formatted(this, withComponents(1), value);
  }

  @Override
  public String toString() {
    String element =
        switch (bits) {
          case 8 -> "char";
          case 16 -> "short";
          case 32 -> "int";
          default -> "long";
        };
    return (signed ? "" : "u") + element + (isVector() ? components : "");
  }
}
