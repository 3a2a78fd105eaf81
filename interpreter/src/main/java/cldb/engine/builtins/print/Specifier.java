package cldb.engine.builtins.print;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One conversion of a format: {@code %[flags][width][.precision][vN][length]conversion}.
 *
 * @param width the least number of characters, 0 if none is given
 * @param precision {@link #ABSENT} if none is given
 * @param components 1 for a scalar
 * @param lengthBits the size of an integer by its length modifier, 0 if there is none
 * @param end the index in the format just after the conversion
 */
record Specifier(
    String flags,
    int width,
    int precision,
    int components,
    int lengthBits,
    char conversion,
    int end) {
  static final int ABSENT = -1;

  /** The largest width or precision, which is the least that C asks a printf to handle. */
  static final int MAX_FIELD = 4095;

  /**
   * Reads the conversion whose {@code %} is at {@code start}; null if it is malformed. {@code
   * starred} gives the value of each {@code *}.
   */
  static @Nullable Specifier parse(String format, int start, IntSupplier starred) {
    Reader reader = new Reader(format, start + 1);
    String flags = reader.run("-+ #0");
    long width = reader.field(starred);
    int precision = reader.accept('.') ? Math.max(reader.field(starred), ABSENT) : ABSENT;
    int components = reader.accept('v') ? reader.number() : 1;
    int lengthBits =
        switch (reader.run("hlzjt")) {
          case "" -> 0;
          case "hh" -> Byte.SIZE;
          case "h" -> Short.SIZE;
          case "hl" -> Integer.SIZE;
          case "l", "ll", "z", "j", "t" -> Long.SIZE;
          default -> ABSENT;
        };
    if (lengthBits == ABSENT
        || Math.max(Math.abs(width), precision) > MAX_FIELD
        || !reader.isAtOneOf("diouxXfFeEgGaAcsp")) {
      return null;
    }
    return new Specifier(
        width < 0 ? flags + "-" : flags,
        (int) Math.abs(width),
        precision,
        components,
        lengthBits,
        format.charAt(reader.at),
        reader.at + 1);
  }

  boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  boolean isFloating() {
    return "fFeEgGaA".indexOf(conversion) >= 0;
  }

  /** What stands before a number of a signed conversion. */
  String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  /** Fills the field. Zeros, where they are allowed, go between the prefix and the body. */
  String pad(String prefix, String body, boolean zerosAllowed) {
    int missing = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return zerosAllowed && has('0')
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private static final class Reader {
    private final String text;
    private int at;

    Reader(String text, int at) {
      this.text = text;
      this.at = at;
    }

    boolean isAtOneOf(String characters) {
      return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
    }

    boolean accept(char expected) {
      boolean found = at < text.length() && text.charAt(at) == expected;
      at += found ? 1 : 0;
      return found;
    }

    String run(String characters) {
      int start = at;
      while (isAtOneOf(characters)) {
        at++;
      }
      return text.substring(start, at);
    }

    int field(IntSupplier starred) {
      return accept('*') ? starred.getAsInt() : number();
    }

    int number() {
      int value = 0;
      while (isAtOneOf("0123456789")) {
        value = Math.min(value * 10 + text.charAt(at++) - '0', MAX_FIELD + 1);
      }
      return value;
    }
  }
}
