package cldb.engine.builtins.math;

/**
 * Euclidean lengths of up to four components, without overflow or underflow on the way. Shorter
 * vectors pass zeros.
 */
public final class Lengths {
  private static final double SCALE = 0x1p600;

  private Lengths() {}

  public static double length(double x, double y, double z, double w) {
    double sum = sumOfSquares(x, y, z, w);
    if (isSafe(sum)) {
      return Math.sqrt(sum);
    }
    double scale = sum > 1 ? 1 / SCALE : SCALE;
    return Nans.canonical(
        Math.sqrt(sumOfSquares(x * scale, y * scale, z * scale, w * scale)) / scale);
  }

  /** What becomes of {@code component}, which is one of the four, when the vector is normalized. */
  public static double normalize(double component, double x, double y, double z, double w) {
    double sum = sumOfSquares(x, y, z, w);
    return isSafe(sum)
        ? component / Math.sqrt(sum)
        : Nans.canonical(normalizeExtreme(component, x, y, z, w));
  }

  private static double normalizeExtreme(double component, double x, double y, double z, double w) {
    double largest =
        Math.max(Math.max(Math.abs(x), Math.abs(y)), Math.max(Math.abs(z), Math.abs(w)));
    if (largest == 0) {
      return component;
    }
    return ratio(component, largest)
        / length(ratio(x, largest), ratio(y, largest), ratio(z, largest), ratio(w, largest));
  }

  /** Beside an infinite component, all finite ones count as zero. */
  private static double ratio(double component, double largest) {
    return Math.abs(component) == largest ? Math.signum(component) : component / largest;
  }

  private static double sumOfSquares(double x, double y, double z, double w) {
    return (x * x + y * y) + (z * z + w * w);
  }

  private static boolean isSafe(double sum) {
    return sum > 0x1p-900 && sum <= Double.MAX_VALUE;
  }
}
