package cldb.engine.builtins.math;

/** Choices that Java lacks: between unsigned integers, and between floats, dropping a NaN. */
public final class Extremes {
  private Extremes() {}

  public static int umin(int x, int y) {
    return Math.min(x ^ Integer.MIN_VALUE, y ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
  }

  public static long umin(long x, long y) {
    return Math.min(x ^ Long.MIN_VALUE, y ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
  }

  public static int umax(int x, int y) {
    return Math.max(x ^ Integer.MIN_VALUE, y ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
  }

  public static long umax(long x, long y) {
    return Math.max(x ^ Long.MIN_VALUE, y ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
  }

  public static float fmin(float x, float y) {
    float least = Math.min(x, y);
    return Float.isNaN(least) ? (Float.isNaN(x) ? y : x) : least;
  }

  public static double fmin(double x, double y) {
    double least = Math.min(x, y);
    return Double.isNaN(least) ? (Double.isNaN(x) ? y : x) : least;
  }

  public static float fmax(float x, float y) {
    float greatest = Math.max(x, y);
    return Float.isNaN(greatest) ? (Float.isNaN(x) ? y : x) : greatest;
  }

  public static double fmax(double x, double y) {
    double greatest = Math.max(x, y);
    return Double.isNaN(greatest) ? (Double.isNaN(x) ? y : x) : greatest;
  }

  public static double minmag(double x, double y) {
    return Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : fmin(x, y);
  }

  public static double maxmag(double x, double y) {
    return Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y);
  }

  public static double fdim(double x, double y) {
    return x <= y ? 0 : x - y;
  }

  public static double sign(double x) {
    return Double.isNaN(x) ? 0 : Math.signum(x);
  }
}
