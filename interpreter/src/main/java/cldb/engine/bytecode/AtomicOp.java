package cldb.engine.bytecode;

/** What an atomic instruction does to an I32 or I64 cell. A store is an exchange. */
public enum AtomicOp {
  LOAD,
  EXCHANGE,
  COMPARE_EXCHANGE,
  ADD,
  SUB,
  AND,
  OR,
  XOR,
  MIN,
  MAX,
  UMIN,
  UMAX,
  FLOAT_ADD,
  FLOAT_MIN,
  FLOAT_MAX,
  DOUBLE_ADD,
  DOUBLE_MIN,
  DOUBLE_MAX;

  /** Whether several of it leave the same bits in any order. Floats round, and NaNs differ. */
  public boolean commutes() {
    return switch (this) {
      case LOAD, ADD, SUB, AND, OR, XOR, MIN, MAX, UMIN, UMAX -> true;
      default -> false;
    };
  }

  /** Whether it adds to the cell, or takes from it. */
  boolean sums() {
    return this == ADD || this == SUB || this == FLOAT_ADD || this == DOUBLE_ADD;
  }

  /** The cell's new bits. Only a compare-and-exchange looks at {@code expected}. */
  public long apply(long old, long value, long expected) {
    return switch (this) {
      case LOAD -> old;
      case EXCHANGE -> value;
      case COMPARE_EXCHANGE -> old == expected ? value : old;
      case ADD -> old + value;
      case SUB -> old - value;
      case AND -> old & value;
      case OR -> old | value;
      case XOR -> old ^ value;
      case MIN -> Math.min(old, value);
      case MAX -> Math.max(old, value);
      case UMIN -> Long.compareUnsigned(old, value) <= 0 ? old : value;
      case UMAX -> Long.compareUnsigned(old, value) >= 0 ? old : value;
      case FLOAT_ADD -> Float.floatToIntBits(single(old) + single(value));
      case FLOAT_MIN -> isLess(single(value), single(old)) ? value : old;
      case FLOAT_MAX -> isLess(-single(value), -single(old)) ? value : old;
      case DOUBLE_ADD -> Double.doubleToLongBits(wide(old) + wide(value));
      case DOUBLE_MIN -> isLess(wide(value), wide(old)) ? value : old;
      case DOUBLE_MAX -> isLess(-wide(value), -wide(old)) ? value : old;
    };
  }

  /** Every number is less than a NaN, so the least and the greatest both drop one. */
  private static boolean isLess(double value, double other) {
    return Double.compare(value, other) < 0;
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double wide(long bits) {
    return Double.longBitsToDouble(bits);
  }
}
