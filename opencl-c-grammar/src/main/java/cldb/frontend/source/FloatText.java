package cldb.frontend.source;

import java.util.Locale;

/** A real number in variables, views, reports and traces: the fewest digits that tell it apart. */
public final class FloatText {
  private FloatText() {}

  public static String of(float value) {
    return asInC(Float.toString(value));
  }

  public static String of(double value) {
    return asInC(Double.toString(value));
  }

  private static String asInC(String text) {
    return text.replace("Infinity", "inf").toLowerCase(Locale.ROOT);
  }
}
