package cldb.engine.builtins.math;

/** Trigonometry with angles in multiples of pi, which can be reduced without any error. */
public final class HalfTurns {
  private HalfTurns() {}

  public static double sinpi(double x) {
    double r = StrictMath.IEEEremainder(x, 2);
    double a = Math.abs(r);
    double magnitude = firstQuadrantSine(a > 0.5 ? 1 - a : a);
    return Math.copySign(magnitude, magnitude == 0 ? x : r);
  }

  public static double cospi(double x) {
    double a = Math.abs(StrictMath.IEEEremainder(x, 2));
    return a > 0.5 ? -firstQuadrantCosine(1 - a) : firstQuadrantCosine(a);
  }

  /** The signs of the zeros of sinpi and cospi give the signs that the specification lists. */
  public static double tanpi(double x) {
    return sinpi(x) / cospi(x);
  }

  public static double asinpi(double x) {
    return StrictMath.asin(x) / Math.PI;
  }

  public static double acospi(double x) {
    return StrictMath.acos(x) / Math.PI;
  }

  public static double atanpi(double x) {
    return StrictMath.atan(x) / Math.PI;
  }

  public static double atan2pi(double y, double x) {
    return StrictMath.atan2(y, x) / Math.PI;
  }

  private static double firstQuadrantSine(double a) {
    return a <= 0.25 ? StrictMath.sin(Math.PI * a) : StrictMath.cos(Math.PI * (0.5 - a));
  }

  private static double firstQuadrantCosine(double a) {
    return a <= 0.25 ? StrictMath.cos(Math.PI * a) : StrictMath.sin(Math.PI * (0.5 - a));
  }
}
