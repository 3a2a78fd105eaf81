package cldb.engine.builtins.math;

/**
 * Saturating arithmetic on 64-bit integers. Narrower types need none: they compute in a wider type
 * and clamp.
 */
public final class WideIntegers {
  private WideIntegers() {}

  public static long addSat(long x, long y) {
    long sum = x + y;
    return ((x ^ sum) & (y ^ sum)) < 0 ? limitWithSignOf(x) : sum;
  }

  public static long addSatUnsigned(long x, long y) {
    long sum = x + y;
    return Long.compareUnsigned(sum, x) < 0 ? -1 : sum;
  }

  public static long subSat(long x, long y) {
    long difference = x - y;
    return ((x ^ y) & (x ^ difference)) < 0 ? limitWithSignOf(x) : difference;
  }

  public static long subSatUnsigned(long x, long y) {
    return Long.compareUnsigned(x, y) < 0 ? 0 : x - y;
  }

  public static long madSat(long x, long y, long z) {
    long low = x * y + z;
    long carry = Long.compareUnsigned(low, z) < 0 ? 1 : 0;
    long high = Math.multiplyHigh(x, y) + (z >> 63) + carry;
    return high == low >> 63 ? low : limitWithSignOf(high);
  }

  public static long madSatUnsigned(long x, long y, long z) {
    return Math.unsignedMultiplyHigh(x, y) == 0 ? addSatUnsigned(x * y, z) : -1;
  }

  private static long limitWithSignOf(long x) {
    return (x >> 63) ^ Long.MAX_VALUE;
  }
}
