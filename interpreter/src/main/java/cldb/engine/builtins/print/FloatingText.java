package cldb.engine.builtins.print;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;

/**
 * C's {@code %f}, {@code %e}, {@code %g} and {@code %a}. Java's own formatter will not do: it
 * rounds the shortest decimal form half up, where C rounds the exact value half to even.
 */
final class FloatingText {
  private static final int DEFAULT_PRECISION = 6;
  private static final int FRACTION_BITS = Double.PRECISION - 1;
  private static final int FRACTION_HEX_DIGITS = FRACTION_BITS / 4;

  private FloatingText() {}

  static String format(Specifier specifier, double value) {
    char conversion = Character.toLowerCase(specifier.conversion());
    String sign = specifier.sign(!Double.isNaN(value) && Math.copySign(1, value) < 0);
    String text;
    if (!Double.isFinite(value)) {
      text = specifier.pad(sign, Double.isNaN(value) ? "nan" : "inf", false);
    } else if (conversion == 'a') {
      text = specifier.pad(sign + "0x", hexadecimal(specifier, Math.abs(value)), true);
    } else {
      text = specifier.pad(sign, decimal(specifier, conversion, Math.abs(value)), true);
    }
    return conversion == specifier.conversion() ? text : text.toUpperCase(Locale.ROOT);
  }

  private static String decimal(Specifier specifier, char conversion, double magnitude) {
    BigDecimal exact = new BigDecimal(magnitude);
    int precision =
        specifier.precision() == Specifier.ABSENT ? DEFAULT_PRECISION : specifier.precision();
    boolean alternate = specifier.has('#');
    if (conversion == 'f') {
      return fixed(exact, precision, alternate);
    }
    int significant = conversion == 'e' ? precision + 1 : Math.max(precision, 1);
    BigDecimal rounded = exact.round(new MathContext(significant, RoundingMode.HALF_EVEN));
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (conversion == 'g' && !alternate) {
      significant = rounded.stripTrailingZeros().precision();
    }
    if (conversion == 'g' && exponent >= -4 && exponent < Math.max(precision, 1)) {
      return fixed(rounded, Math.max(0, significant - 1 - exponent), alternate);
    }
    return fixed(rounded.movePointLeft(exponent), significant - 1, alternate)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static String fixed(BigDecimal number, int decimals, boolean keepPoint) {
    String text = number.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    return decimals == 0 && keepPoint ? text + "." : text;
  }

  private static String hexadecimal(Specifier specifier, double magnitude) {
    int exponent = magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
    long significand = (long) Math.scalb(magnitude, FRACTION_BITS - exponent);
    int precision = specifier.precision();
    if (precision == Specifier.ABSENT) {
      precision = Math.max(0, FRACTION_HEX_DIGITS - Long.numberOfTrailingZeros(significand) / 4);
    }
    int kept = Math.min(precision, FRACTION_HEX_DIGITS);
    long rounded = (long) Math.rint(Math.scalb((double) significand, 4 * kept - FRACTION_BITS));
    return (rounded >> (4 * kept))
        + (precision > 0 || specifier.has('#') ? "." : "")
        + HexFormat.of().toHexDigits(rounded, kept)
        + "0".repeat(precision - kept)
        + (exponent < 0 ? "p" : "p+")
        + exponent;
  }
}
