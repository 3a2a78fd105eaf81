package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.memory.NdRange;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Vector code gives the interpreter's bytes, and its faults and prints in their order. The
 * properties {@code cldb.random.count} and {@code cldb.random.seed} ask for more kernels, or for
 * others.
 */
class RandomLanesTest {
  private static final long COUNT = Long.getLong("cldb.random.count", 60);
  private static final long FIRST_SEED = Long.getLong("cldb.random.seed", 0);
  private static final List<NdRange> RANGES =
      List.of(
          new NdRange(new long[1], new long[] {96}, new long[] {32}),
          new NdRange(new long[2], new long[] {16, 6}, new long[] {16, 3}),
          new NdRange(new long[] {3}, new long[] {96}, new long[] {27}));

  @Test
  void agreeWithTheInterpreter() {
    long mostlyVectorized = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      String source = RandomLanes.source(seed);
      NdRange range = RANGES.get((int) (seed % RANGES.size()));
      long vectorized =
          VectorTwins.compare(
              new Fixture(source, range, RandomLanes.ELEMENTS).launch,
              new Fixture(source, range, RandomLanes.ELEMENTS).launch,
              "seed " + seed + ":\n" + source);
      mostlyVectorized += vectorized >= 48 ? 1 : 0;
    }

    assertThat(mostlyVectorized).isGreaterThan(COUNT / 3);
  }
}
