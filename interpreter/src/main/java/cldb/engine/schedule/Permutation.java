package cldb.engine.schedule;

/**
 * A seeded order of the numbers below {@code count}, which takes no memory. A Feistel network
 * shuffles the next power of four, and is applied again while the result is too large.
 */
record Permutation(long count, long seed) {
  private static final int ROUNDS = 6;

  long apply(long number) {
    return walk(number, 0, 1);
  }

  long invert(long number) {
    return walk(number, ROUNDS - 1, -1);
  }

  private long walk(long number, int firstRound, int direction) {
    int half = (Long.SIZE - Long.numberOfLeadingZeros(count - 1) + 1) / 2;
    long mask = (1L << half) - 1;
    long result = number;
    if (number >= count) {
      return number;
    }
    do {
      for (int round = firstRound; round >= 0 && round < ROUNDS; round += direction) {
        int from = round % 2 * half;
        result ^= (mix(seed + round, result >>> from & mask) & mask) << (half - from);
      }
    } while (result >= count);
    return result;
  }

  /** The finalizer of SplitMix64, over both numbers. */
  static long mix(long seed, long number) {
    long bits = (seed + 1) * 0x9e3779b97f4a7c15L + number * 0xd1342543de82ef95L;
    bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return bits ^ bits >>> 31;
  }
}
