package cldb.engine.fault;

import cldb.frontend.types.ScalarType;

/** Where a conversion to an integer type has a result that OpenCL defines. */
public final class OpenRanges {
  private OpenRanges() {}

  /** Whether the whole part of a number is a value of the type. */
  public static boolean fits(double value, ScalarType type) {
    double above = Math.scalb(1.0, type.isSigned() ? type.bits() - 1 : type.bits());
    return value < above && Math.ceil(value) >= (type.isSigned() ? -above : 0);
  }

  /** The message for one that does not. */
  public static String misfit(Number value, ScalarType type) {
    return "%s does not fit in %s, so the result is up to the device; convert_%s_sat defines it"
        .formatted(value, type, type);
  }
}
