package cldb.frontend.preprocess;

import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.types.ScalarType;

/** The values and types of number tokens. A malformed one is a {@link Rejection}. */
public final class NumberLiterals {
  /** An integer, extended to 64 bits by its type's sign. */
  public record Whole(long value, ScalarType type) {}

  /** A floating-point number, rounded to {@code float} unless its type is {@code double}. */
  public record Real(double value, ScalarType type) {}

  private NumberLiterals() {}

  public static boolean isFloating(String text) {
    char exponent = isHex(text) ? 'p' : 'e';
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '.' || (text.charAt(i) | ' ') == exponent) {
        return true;
      }
    }
    return false;
  }

  /** {@code long long} is {@code long}. */
  public static Whole integer(String text, Span span) {
    int end = text.length();
    int unsignedMarks = 0;
    int longMarks = 0;
    for (; "uUlL".indexOf(text.charAt(end - 1)) >= 0; end--) {
      if ((text.charAt(end - 1) | ' ') == 'u') {
        unsignedMarks++;
      } else {
        longMarks++;
      }
    }
    boolean prefixed = text.charAt(0) == '0' && end > 1;
    int radix = !prefixed ? 10 : isHex(text) ? 16 : (text.charAt(1) | ' ') == 'b' ? 2 : 8;
    int start = radix == 16 || radix == 2 ? 2 : 0;
    boolean wellFormed = start < end && unsignedMarks <= 1 && longMarks <= 2;
    for (int i = start; i < end; i++) {
      wellFormed &= Character.digit(text.charAt(i), radix) >= 0;
    }
    if (!wellFormed) {
      throw malformed(text, span);
    }
    long value;
    try {
      value = Long.parseUnsignedLong(text, start, end, radix);
    } catch (NumberFormatException e) {
      throw new Rejection("syntax", "'" + text + "' is too large for any integer type", span);
    }
    if (longMarks == 0 && value >>> 32 == 0) {
      if (unsignedMarks == 0 && value <= Integer.MAX_VALUE) {
        return new Whole(value, ScalarType.INT);
      }
      if (unsignedMarks > 0 || radix != 10) {
        return new Whole(value, ScalarType.UINT);
      }
    }
    return new Whole(value, unsignedMarks > 0 || value < 0 ? ScalarType.ULONG : ScalarType.LONG);
  }

  /** A number with no suffix has the type {@code plain}. */
  public static Real floating(String text, ScalarType plain, Span span) {
    char last = Character.toLowerCase(text.charAt(text.length() - 1));
    ScalarType type =
        switch (last) {
          case 'f' -> ScalarType.FLOAT;
          case 'h' -> ScalarType.HALF;
          case 'l' -> ScalarType.DOUBLE;
          default -> plain;
        };
    String digits = "fhl".indexOf(last) >= 0 ? text.substring(0, text.length() - 1) : text;
    if (Character.isLetter(digits.charAt(digits.length() - 1))) {
      throw malformed(text, span);
    }
    try {
      return new Real(
          type == ScalarType.DOUBLE ? Double.parseDouble(digits) : Float.parseFloat(digits), type);
    } catch (NumberFormatException e) {
      throw malformed(text, span);
    }
  }

  private static boolean isHex(String text) {
    return text.startsWith("0x") || text.startsWith("0X");
  }

  private static Rejection malformed(String text, Span span) {
    return new Rejection("syntax", "'" + text + "' is not a valid number", span);
  }
}
