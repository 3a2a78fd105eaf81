package cldb.debugger.value;

import cldb.debugger.Value;
import cldb.frontend.source.FloatText;
import cldb.frontend.types.ScalarType;

/** Writes scalars: the bare number, with no suffix. */
public final class NumberText {
  private NumberText() {}

  /** A scalar from its register bits. */
  public static String of(ScalarType type, long bits, Value.Radix radix) {
    if (type.isFloating()) {
      return type == ScalarType.DOUBLE
          ? FloatText.of(toDouble(type, bits))
          : FloatText.of((float) toDouble(type, bits));
    }
    if (radix == Value.Radix.HEXADECIMAL) {
      return "0x" + Long.toHexString(ScalarType.integer(type.size(), false).wrap(bits));
    }
    return type.isSigned()
        ? Long.toString(type.wrap(bits))
        : Long.toUnsignedString(type.wrap(bits));
  }

  /** A scalar from its register bits, as near as a double comes. */
  public static double toDouble(ScalarType type, long bits) {
    return switch (type) {
      case HALF, FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case ULONG -> bits < 0 ? bits + 0x1p64 : bits;
      default -> type.wrap(bits);
    };
  }

  /** A character as it stands in a C literal, or empty when it has no short form. */
  static String character(long code) {
    if (code >= ' ' && code <= '~') {
      return (code == '\\' ? "\\" : "") + (char) code;
    }
    return code == '\n' ? "\\n" : code == '\t' ? "\\t" : "";
  }
}
