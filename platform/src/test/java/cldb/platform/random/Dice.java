package cldb.platform.random;

import java.util.List;
import java.util.Random;

/** The seeded source of every choice that the generator makes. */
final class Dice {
  private static final List<Long> EDGES =
      List.of(0L, 1L, 2L, -1L, 7L, 0x7fL, 0x80L, 0x8000L, 0x7fffffffL, 1L << 31, 1L << 63);

  private final Random random;

  Dice(long seed) {
    // Neighbouring seeds give java.util.Random nearly the same first values.
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int odds) {
    return below(odds) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  long number() {
    return oneIn(2) ? pick(EDGES) : random.nextLong() >> below(64);
  }

  IntegerType scalarType() {
    return new IntegerType(8 << below(4), oneIn(2), 1);
  }

  IntegerType type() {
    return scalarType().withComponents(pick(List.of(1, 1, 1, 1, 1, 2, 3, 4, 4, 8)));
  }
}
