package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A number from 0 to {@code last}, which {@link Digit}s are cut from.
 *
 * @param dimension of a position, which is a global id less the global offset
 * @param sum what any other number is made of
 * @param reading which value of a sum with counters is meant, if the sum was divided
 */
record DigitSource(int dimension, @Nullable Index sum, @Nullable Reading reading, long last) {
  private static final int NO_DIMENSION = -1;

  /** What a register held when its function last passed a place. */
  record Reading(Function function, int register, int place) {
    // Here and below, the hash leaves out what is large or differs from run to run.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reading that
          && function == that.function
          && register == that.register
          && place == that.place;
    }

    @Override
    public int hashCode() {
      return place;
    }
  }

  static DigitSource position(int dimension, long last) {
    return new DigitSource(dimension, null, null, last);
  }

  /** The sum must not be negative. */
  static DigitSource of(Index sum, @Nullable Reading reading) {
    return new DigitSource(NO_DIMENSION, sum, sum.isFixed() ? null : reading, sum.max);
  }

  /** Whether the ids alone decide it. */
  boolean isFixed() {
    return sum == null || sum.isFixed();
  }

  /** Whether equal sources in one work-item are one number, so that their digits add up. */
  boolean isNamed() {
    return reading != null || isFixed();
  }

  /** Whether it rests on a reading that the function takes at or after a place. */
  boolean isReadFrom(Function function, int place) {
    return (reading != null && reading.function == function && reading.place >= place)
        || (sum != null && sum.isReadFrom(function, place));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof DigitSource that
            && dimension == that.dimension
            && last == that.last
            && Objects.equals(sum, that.sum)
            && Objects.equals(reading, that.reading));
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(last) + dimension;
  }
}
