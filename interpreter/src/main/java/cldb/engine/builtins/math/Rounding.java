package cldb.engine.builtins.math;

/** The rounding modes of conversions. An operation receives one as its ordinal. */
public enum Rounding {
  NEAREST_EVEN("_rte"),
  TOWARD_ZERO("_rtz"),
  UP("_rtp"),
  DOWN("_rtn");

  // Operations compute with numbers alone, so that vector code can be made of them.
  static final int TO_NEAREST = NEAREST_EVEN.ordinal();
  private static final int TO_ZERO = TOWARD_ZERO.ordinal();
  private static final int UPWARD = UP.ordinal();
  private static final int DOWNWARD = DOWN.ordinal();

  private final String suffix;

  Rounding(String suffix) {
    this.suffix = suffix;
  }

  /** The ending that selects this mode in the name of a built-in. */
  public String suffix() {
    return suffix;
  }

  static double toIntegral(double x, int mode) {
    if (mode == TO_NEAREST) {
      return Math.rint(x);
    }
    return mode == TO_ZERO ? FloatingParts.trunc(x) : mode == UPWARD ? Math.ceil(x) : Math.floor(x);
  }

  /** Whether a mode never increases the magnitude of a number with this sign. */
  static boolean truncates(int mode, boolean negative) {
    return mode == TO_ZERO || mode == (negative ? UPWARD : DOWNWARD);
  }
}
