package cldb.engine.sharing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values that an integer can have in one launch: {@code base + sum(factor * id) + stride * k},
 * for a work-item's group ids and local ids, and some {@code k} from 0 to {@code count}. None is
 * above {@code max}.
 *
 * <p>These are whole numbers, which do not wrap. An operation gives null, for "unknown", where its
 * result could leave {@link #LIMIT}.
 */
final class Index {
  /** The factors of the three group ids come first, and those of the local ids from here on. */
  static final int LOCAL = 3;

  static final int IDS = 6;

  /** Above every offset, and so low that a sum of a few such numbers cannot overflow. */
  static final long LIMIT = 1L << 52;

  private static final long[] NO_FACTORS = new long[IDS];
  static final Index ZERO = new Index(NO_FACTORS, NO_FACTORS, 0, 0, 0, 0);

  final long base;
  final long stride;
  final long count;
  final long min;
  final long max;
  private final long[] factors;

  /** For each id, its factor times its highest value. */
  private final long[] reaches;

  private Index(long[] factors, long[] reaches, long base, long stride, long count, long atMost) {
    this.factors = factors;
    this.reaches = reaches;
    this.base = base;
    long lowest = base;
    long highest = base;
    for (long reach : reaches) {
      lowest += Math.min(0, reach);
      highest += Math.max(0, reach);
    }
    this.count = stride == 0 ? 0 : Math.clamp((atMost - lowest) / stride, 0, count);
    this.stride = this.count == 0 ? 0 : stride;
    this.min = lowest;
    this.max = Math.max(lowest, Math.min(atMost, highest + stride * this.count));
  }

  static @Nullable Index of(long constant) {
    boolean fits = constant >= -LIMIT && constant <= LIMIT;
    return fits ? new Index(NO_FACTORS, NO_FACTORS, constant, 0, 0, constant) : null;
  }

  /** Any number from 0 to {@code highest}. */
  static @Nullable Index upTo(long highest) {
    boolean fits = highest >= 0 && highest <= LIMIT;
    return fits ? new Index(NO_FACTORS, NO_FACTORS, 0, 1, highest, highest) : null;
  }

  /** An id that goes from 0 to {@code highest}. */
  static @Nullable Index id(int id, long highest) {
    long[] factors = new long[IDS];
    long[] reaches = new long[IDS];
    factors[id] = highest == 0 ? 0 : 1;
    reaches[id] = highest;
    return highest <= LIMIT ? new Index(factors, reaches, 0, 0, 0, highest) : null;
  }

  long factor(int id) {
    return factors[id];
  }

  boolean isConstant() {
    return count == 0 && Arrays.equals(factors, NO_FACTORS);
  }

  @Nullable Index plus(@Nullable Index other) {
    if (other == null) {
      return null;
    }
    long[] sumFactors = new long[IDS];
    long[] sumReaches = new long[IDS];
    for (int id = 0; id < IDS; id++) {
      sumFactors[id] = factors[id] + other.factors[id];
      sumReaches[id] = reaches[id] + other.reaches[id];
    }
    long step = gcd(stride, other.stride);
    long steps = step == 0 ? 0 : (spread() + other.spread()) / step;
    Index sum = new Index(sumFactors, sumReaches, base + other.base, step, steps, max + other.max);
    return sum.min >= -LIMIT && sum.max <= LIMIT && sum.magnitude() <= 4 * LIMIT ? sum : null;
  }

  @Nullable Index times(long factor) {
    if (Math.abs((double) factor) * magnitude() > LIMIT) {
      return null;
    }
    long[] newFactors = new long[IDS];
    long[] newReaches = new long[IDS];
    for (int id = 0; id < IDS; id++) {
      newFactors[id] = factors[id] * factor;
      newReaches[id] = reaches[id] * factor;
    }
    return factor >= 0
        ? new Index(newFactors, newReaches, base * factor, stride * factor, count, max * factor)
        : new Index(
            newFactors,
            newReaches,
            (base + spread()) * factor,
            stride * -factor,
            count,
            min * factor);
  }

  /** Leaves out the values above a bound. */
  Index atMost(long bound) {
    return bound >= max ? this : new Index(factors, reaches, base, stride, count, bound);
  }

  /** The values of both, if they depend on the ids alike. */
  @Nullable Index join(@Nullable Index other) {
    if (other == null || !Arrays.equals(factors, other.factors)) {
      return null;
    }
    long first = Math.min(base, other.base);
    long last = Math.max(base + spread(), other.base + other.spread());
    long step = gcd(gcd(stride, other.stride), Math.abs(base - other.base));
    long steps = step == 0 ? 0 : (last - first) / step;
    return new Index(factors, reaches, first, step, steps, Math.max(max, other.max));
  }

  /** Goes on in the same steps as far as a bound, as the counter of a loop may. */
  Index extendedTo(long bound) {
    return new Index(factors, reaches, base, stride, Long.MAX_VALUE, Math.max(max, bound));
  }

  private long spread() {
    return stride * count;
  }

  private long magnitude() {
    long sum = Math.abs(base) + spread();
    for (long reach : reaches) {
      sum += Math.abs(reach);
    }
    return sum;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Index that
        && base == that.base
        && stride == that.stride
        && count == that.count
        && max == that.max
        && Arrays.equals(factors, that.factors);
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(base + count) + Arrays.hashCode(factors);
  }
}
