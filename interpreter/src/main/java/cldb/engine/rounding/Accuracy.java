package cldb.engine.rounding;

import java.util.Optional;
import java.util.Set;

/**
 * How far OpenCL lets a built-in function's result lie from the true one.
 *
 * @param ulps in units of the last place
 * @param absolute what is allowed on top, which matters near the function's zeros
 */
record Accuracy(double ulps, double absolute) {
  static final Accuracy DIVISION = new Accuracy(2.5, 0);

  private static final double HALF_PRECISION_ULPS = 8192;
  private static final Set<String> RELAXABLE =
      Set.of(
          "sin", "cos", "tan", "sincos", "sinpi", "cospi", "tanpi", "exp", "exp2", "exp10", "expm1",
          "log", "log2", "log10", "log1p", "pow", "pown", "powr", "rootn", "asin", "acos", "atan",
          "atan2", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "cbrt");

  /**
   * Gives nothing for a function that is exact, or made of operators that err by themselves. OpenCL
   * sets no bound for {@code native_} functions, so they get the widest that it sets for any other.
   *
   * @param isRelaxed whether this is a call on floats in a build that allows unsafe optimizations
   */
  static Optional<Accuracy> of(String function, boolean isRelaxed) {
    String plain = function.replaceFirst("^(native|half|fast)_", "");
    if (function.startsWith("native_") || (isRelaxed && RELAXABLE.contains(function))) {
      return Optional.of(new Accuracy(HALF_PRECISION_ULPS, relaxedAbsolute(plain)));
    }
    double ulps = plain.equals(function) ? fullPrecisionUlps(function) : HALF_PRECISION_ULPS;
    return ulps == 0 ? Optional.empty() : Optional.of(new Accuracy(ulps, 0));
  }

  private static double relaxedAbsolute(String function) {
    return switch (function) {
      case "sin", "cos", "tan", "sincos", "sinpi", "cospi", "tanpi" -> 0x1p-11;
      case "log", "log2", "log10", "log1p", "expm1", "sinh", "tanh", "asinh", "atanh" -> 0x1p-21;
      default -> 0;
    };
  }

  private static double fullPrecisionUlps(String function) {
    return switch (function) {
      case "cbrt", "rsqrt", "log1p", "degrees", "radians" -> 2;
      case "sqrt", "exp", "exp2", "exp10", "expm1", "log", "log2", "log10" -> 3;
      case "sin", "cos", "sincos", "sinpi", "cospi", "asin", "acos", "hypot" -> 4;
      case "sinh", "cosh", "asinh", "acosh" -> 4;
      case "tan", "tanh", "atan", "atanh", "asinpi", "acospi", "atanpi" -> 5;
      case "tanpi", "atan2", "atan2pi", "length", "distance", "normalize" -> 6;
      case "pow", "pown", "powr", "rootn", "erf", "erfc", "tgamma", "lgamma", "lgamma_r" -> 16;
      default -> 0;
    };
  }
}
