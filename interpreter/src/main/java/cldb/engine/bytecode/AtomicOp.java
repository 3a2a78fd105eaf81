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
  UMAX;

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
    };
  }
}
