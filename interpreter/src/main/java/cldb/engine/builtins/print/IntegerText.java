package cldb.engine.builtins.print;

import java.util.Locale;

/** C's {@code %d}, {@code %i}, {@code %o}, {@code %u}, {@code %x} and {@code %X}. */
final class IntegerText {
  private IntegerText() {}

  /** Formats the low {@code size} bits of {@code bits}. */
  static String format(Specifier specifier, long bits, int size) {
    char conversion = specifier.conversion();
    boolean signed = conversion == 'd' || conversion == 'i';
    int unused = Long.SIZE - size;
    long value = signed ? bits << unused >> unused : bits << unused >>> unused;
    int radix =
        switch (conversion) {
          case 'o' -> 8;
          case 'x', 'X' -> 16;
          default -> 10;
        };
    String digits =
        value == 0 && specifier.precision() == 0
            ? ""
            : Long.toUnsignedString(signed ? Math.abs(value) : value, radix);
    digits = "0".repeat(Math.max(0, specifier.precision() - digits.length())) + digits;
    String prefix = signed ? specifier.sign(value < 0) : "";
    if (specifier.has('#') && radix == 8 && !digits.startsWith("0")) {
      prefix = "0";
    } else if (specifier.has('#') && radix == 16 && value != 0) {
      prefix = "0x";
    }
    String text = specifier.pad(prefix, digits, specifier.precision() == Specifier.ABSENT);
    return conversion == 'X' ? text.toUpperCase(Locale.ROOT) : text;
  }
}
