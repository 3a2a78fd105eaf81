package cldb.engine.builtins.math;

/** The rounding modes of conversions. An operation receives one as its ordinal. */
public enum Rounding {
  NEAREST_EVEN("_rte"),
  TOWARD_ZERO("_rtz"),
  UP("_rtp"),
  DOWN("_rtn");

  private static final Rounding[] BY_ORDINAL = values();

  private final String suffix;

  Rounding(String suffix) {
    this.suffix = suffix;
  }

  /** The ending that selects this mode in the name of a built-in. */
  public String suffix() {
    return suffix;
  }

  static Rounding of(int ordinal) {
    return BY_ORDINAL[ordinal];
  }

  double toIntegral(double x) {
    return switch (this) {
      case NEAREST_EVEN -> Math.rint(x);
      case TOWARD_ZERO -> FloatingParts.trunc(x);
      case UP -> Math.ceil(x);
      case DOWN -> Math.floor(x);
    };
  }

  /** Whether this mode never increases the magnitude of a number with this sign. */
  boolean truncates(boolean negative) {
    return this == TOWARD_ZERO || this == (negative ? UP : DOWN);
  }
}
