package cldb.engine.sharing;

/**
 * The number {@code source / unit % radix}. A group id and a local id are the two digits of a
 * position, as {@code i / w} and {@code i % w} are those of {@code i}.
 */
record Digit(DigitSource source, long unit, long radix) {
  /** The radix of a digit that has none above it. */
  private static final long TOP = 0;

  Digit {
    radix = radix > source.last() / unit ? TOP : radix;
  }

  static Digit whole(DigitSource source) {
    return new Digit(source, 1, TOP);
  }

  boolean isTop() {
    return radix == TOP;
  }

  long last() {
    return isTop() ? source.last() / unit : radix - 1;
  }

  /** The unit of the next digit. */
  long end() {
    return unit * radix;
  }

  /** Whether it is made of two digits, of which the lower has this radix. */
  boolean splitsBy(long divisor) {
    return divisor > 1 && divisor <= last() && radix % divisor == 0 && source.isNamed();
  }

  Digit quotient(long divisor) {
    return new Digit(source, unit * divisor, radix / divisor);
  }

  Digit remainder(long divisor) {
    return new Digit(source, unit, divisor);
  }
}
