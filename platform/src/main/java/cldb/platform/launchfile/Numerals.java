package cldb.platform.launchfile;

import cldb.frontend.types.ScalarType;
import cldb.platform.data.Scalars;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people write them, with no rounding on the way. */
final class Numerals {
  /** Bounded, because BigDecimal would take minutes over {@code 1e999999999}. */
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})(e[+-]?\\d{1,3})?");

  private static final Pattern HEXADECIMAL = Pattern.compile("([+-]?)0x(\\p{XDigit}{1,32})");

  private Numerals() {}

  /** Reads {@code 256}, {@code 256.0}, {@code 1e6} or {@code 0xFF}. */
  static Optional<BigInteger> integer(String numeral) {
    String text = numeral.strip().toLowerCase(Locale.ROOT);
    Matcher hex = HEXADECIMAL.matcher(text);
    if (hex.matches()) {
      return Optional.of(new BigInteger(hex.group(1) + hex.group(2), 16));
    }
    if (!DECIMAL.matcher(text).matches()) {
      return Optional.empty();
    }
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    return value.scale() <= 0 ? Optional.of(value.toBigInteger()) : Optional.empty();
  }

  /** Reads a number of a type, as {@link Scalars} holds it; nothing if it does not fit. */
  static Optional<Long> bits(String numeral, ScalarType type) {
    if (type.isInteger()) {
      // Hexadecimal digits are bits, so that 0xFFFFFFFF is an int.
      boolean isBits = numeral.strip().toLowerCase(Locale.ROOT).startsWith("0x");
      return integer(numeral)
          .filter(value -> isBits ? value.bitLength() <= type.bits() : fits(value, type))
          .map(value -> type.wrap(value.longValue()));
    }
    return real(numeral)
        .flatMap(
            text -> {
              double value =
                  type == ScalarType.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
              long bits = Scalars.fromReal(type, value);
              boolean overflows =
                  Double.isInfinite(Scalars.toReal(type, bits)) && !text.endsWith("Infinity");
              return overflows ? Optional.empty() : Optional.of(bits);
            });
  }

  private static boolean fits(BigInteger value, ScalarType type) {
    return value.compareTo(Scalars.least(type)) >= 0
        && value.compareTo(Scalars.greatest(type)) <= 0;
  }

  /** Says what {@link #bits} accepts, to follow "expected". */
  static String describe(ScalarType type) {
    return type.isFloating()
        ? "a number that fits in " + type
        : "a whole number from %d to %d for %s"
            .formatted(Scalars.least(type), Scalars.greatest(type), type);
  }

  /** Respells a real number, NaN or infinity for {@link Double#parseDouble} and its float twin. */
  private static Optional<String> real(String numeral) {
    String text = numeral.strip().toLowerCase(Locale.ROOT);
    return switch (text) {
      case "nan", "-nan" -> Optional.of("NaN");
      case "inf", "+inf", "infinity" -> Optional.of("Infinity");
      case "-inf", "-infinity" -> Optional.of("-Infinity");
      default ->
          DECIMAL.matcher(text).matches()
              ? Optional.of(text)
              : integer(text).map(BigInteger::toString);
    };
  }
}
