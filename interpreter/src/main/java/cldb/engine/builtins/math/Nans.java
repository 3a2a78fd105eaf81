package cldb.engine.builtins.math;

/**
 * Replaces every NaN by the same one. The sign and payload of a NaN that Java computes can change
 * when HotSpot compiles the method, which would set the tiers apart.
 */
public final class Nans {
  private Nans() {}

  public static float canonical(float x) {
    return Float.isNaN(x) ? Float.NaN : x;
  }

  public static double canonical(double x) {
    return Double.isNaN(x) ? Double.NaN : x;
  }
}
