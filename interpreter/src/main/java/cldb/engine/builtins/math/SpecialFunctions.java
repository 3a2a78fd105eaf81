package cldb.engine.builtins.math;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The error and gamma functions of Commons Numbers, with C's values at the poles. */
public final class SpecialFunctions {
  private SpecialFunctions() {}

  public static double erf(double x) {
    return x == 0 ? x : Erf.value(x);
  }

  public static double erfc(double x) {
    return Erfc.value(x);
  }

  public static double tgamma(double x) {
    return x == 0 ? 1 / x : Gamma.value(x);
  }

  public static double lgamma(double x) {
    return isPole(x) || Double.isInfinite(x) ? Double.POSITIVE_INFINITY : LogGamma.value(x);
  }

  /** The sign that {@code lgamma_r} stores: that of the gamma function, and 0 at its poles. */
  public static int gammaSign(double x) {
    if (isPole(x) || Double.isNaN(x)) {
      return 0;
    }
    return x > 0 || Math.floor(x) % 2 == 0 ? 1 : -1;
  }

  private static boolean isPole(double x) {
    return x <= 0 && x == Math.rint(x);
  }
}
