package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.frontend.source.FloatText;
import java.util.function.Supplier;

/** What the code of the check for NaNs and infinities calls. */
public final class NanOperations {
  private NanOperations() {}

  public static void operator(WorkItemContext item, float result, float a, int symbol, float b) {
    if (!Float.isFinite(result) && Float.isFinite(a) && Float.isFinite(b)) {
      report(item, result, () -> a + " " + (char) symbol + " " + b);
    }
  }

  public static void operator(WorkItemContext item, double result, double a, int symbol, double b) {
    if (!Double.isFinite(result) && Double.isFinite(a) && Double.isFinite(b)) {
      report(item, result, () -> a + " " + (char) symbol + " " + b);
    }
  }

  /** From a double to a float or a half. */
  public static void narrowing(WorkItemContext item, float result, double value) {
    if (!Float.isFinite(result) && Double.isFinite(value)) {
      report(item, result, () -> "narrowing " + FloatText.of(value));
    }
  }

  public static void narrowing(WorkItemContext item, float result, float value) {
    if (!Float.isFinite(result) && Float.isFinite(value)) {
      report(item, result, () -> "rounding " + FloatText.of(value) + " to half");
    }
  }

  /** Takes one result and the {@link #worse} of its inputs; {@code unary} is 1 if it has one. */
  public static void builtin(
      WorkItemContext item, int name, double result, double argument, int unary) {
    if (!Double.isFinite(result) && Double.isFinite(argument)) {
      String function = LaunchShadow.literal(item, name, String.class);
      report(
          item,
          result,
          () -> function + " of " + (unary == 1 ? shortest(argument) : "finite values"));
    }
  }

  /** The one that is not finite, if either is. */
  public static double worse(double a, double b) {
    return Double.isFinite(a) ? b : a;
  }

  private static String shortest(double value) {
    return value == (float) value ? FloatText.of((float) value) : FloatText.of(value);
  }

  private static void report(WorkItemContext item, double result, Supplier<String> cause) {
    String value = Double.isNaN(result) ? "NaN" : result > 0 ? "infinity" : "-infinity";
    item.fault(CheckKind.NAN, () -> cause.get() + " gives " + value);
  }
}
