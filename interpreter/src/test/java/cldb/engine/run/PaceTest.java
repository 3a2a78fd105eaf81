package cldb.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernels here are only costs, in nanoseconds for a work-item, and no clock is read. */
class PaceTest {
  private static final int GROUP_SIZE = 64;
  private static final double COLLIDES = -1;

  private Pace pace = new Pace(8);

  /** How long groups must still run in order to get vector code. */
  private long nanosUntilVectors;

  private int gainOfVectors = 5;

  /** What each wave costs besides, and what the first ones cost while their code is new. */
  private long nanosPerWave;

  private long coldNanos;

  /** Gives the mean cost of a work-item. */
  private double launch(int times, long groups, double inOrder, double inWaves) {
    double total = 0;
    for (int time = 0; time < times; time++) {
      for (long left = groups; left > 0; ) {
        Pace.Stretch stretch = pace.next(left, GROUP_SIZE, () -> nanosUntilVectors > 0);
        assertThat(stretch.groups()).isBetween(1L, left);
        left -= stretch.groups();
        double items = (double) stretch.groups() * GROUP_SIZE;
        boolean counts = stretch.isWave() && inWaves != COLLIDES;
        long nanos = (long) (items * (counts ? inWaves : inOrder));
        if (counts) {
          long cold = Math.min(coldNanos, 10 * nanos);
          coldNanos -= cold;
          nanos += nanosPerWave + cold;
        }
        if (!counts && nanosUntilVectors > 0) {
          nanos *= gainOfVectors;
          nanosUntilVectors -= nanos;
        }
        pace.ran(counts, items, nanos);
        total += nanos;
        if (stretch.isWave() && !counts) {
          pace.collided(items, nanos);
          total += nanos;
        }
      }
    }
    return total / times / groups / GROUP_SIZE;
  }

  @ParameterizedTest
  @CsvSource({
    "65536, 10, 80",
    "65536, 1000, 130",
    "65536, 10, 11",
    "65536, 10, -1",
    "16, 100000, 13000",
    "16, 100000, -1",
    "200, 2000, 9000"
  })
  void itComesCloseToTheFasterWay(long groups, double inOrder, double inWaves) {
    double best = inWaves == COLLIDES ? inOrder : Math.min(inOrder, inWaves);
    assertThat(launch(100, groups, inOrder, inWaves)).isLessThan(1.4 * best);
    assertThat(launch(100, groups, inOrder, inWaves)).isLessThan(1.1 * best);
  }

  @Test
  void itFollowsAKernelWhoseDataChange() {
    launch(20, 65536, 100, COLLIDES);
    assertThat(launch(20, 65536, 100, 20)).isLessThan(40);
    assertThat(launch(20, 65536, 100, 300)).isLessThan(120);
  }

  @Test
  void wavesThatStartSlowlyStillGetTheirChance() {
    nanosPerWave = 15_000_000;
    coldNanos = 60_000_000;
    assertThat(launch(1, 65536, 300, 50)).isLessThan(150);
    assertThat(launch(5, 65536, 300, 50)).isLessThan(60);
  }

  @ParameterizedTest
  @CsvSource({"6, 50000, 200000", "6, 50000, 30000", "4096, 80, 300"})
  void onFewCoresVectorCodeIsSeenBeforeTheChoice(long groups, double inOrder, double inWaves) {
    pace = new Pace(2);
    nanosUntilVectors = 100_000_000;
    launch(8, groups, inOrder, inWaves);
    assertThat(launch(10, groups, inOrder, inWaves)).isLessThan(1.5 * Math.min(inOrder, inWaves));
  }

  @Test
  void fewLongGroupsGetWavesOnceVectorCodeHasNotHelped() {
    pace = new Pace(2);
    nanosUntilVectors = 1;
    gainOfVectors = 1;
    assertThat(launch(1, 16, 1e7, 5e6)).isLessThan(6e6);
  }

  @Test
  void aShortKernelNeedsNoWaves() {
    assertThat(launch(3, 1024, 10, 1000)).isEqualTo(10);
  }
}
