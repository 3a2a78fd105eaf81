package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.NdRange;
import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Vector code runs sub-group functions and lockstep, with the interpreter's bytes and faults. The
 * properties {@code cldb.random.count} and {@code cldb.random.seed} ask for more kernels, or for
 * others.
 */
class VectorMeetingsTest {
  private static final long COUNT = Long.getLong("cldb.random.count", 30);
  private static final long FIRST_SEED = Long.getLong("cldb.random.seed", 0);
  private static final int[] WIDTHS = {8, 16, 32, 64, 32, 24, 4, 128, 13};

  /** The first has a short last sub-group; the last two have rows that end within a batch. */
  private static final List<NdRange> RANGES =
      List.of(
          new NdRange(new long[1], new long[] {272}, new long[] {136}),
          new NdRange(new long[2], new long[] {16, 8}, new long[] {16, 4}),
          new NdRange(new long[] {3}, new long[] {168}, new long[] {96}),
          new NdRange(new long[1], new long[] {128}, new long[] {128}),
          new NdRange(new long[2], new long[] {20, 3}, new long[] {12, 3}));

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 64})
  void noTurnNeedsScalarCode(int width) {
    RandomMeetings random = new RandomMeetings(width);
    String some = String.join("\n", RandomMeetings.FOR_ANY_LANES);
    String all = String.join("\n", RandomMeetings.FOR_ALL_LANES);
    String group = String.join("\n", RandomMeetings.FOR_THE_GROUP);
    for (String body :
        List.of(all + group, "if (lid < 64) { %s } if (x & 64) { %s }".formatted(all, some))) {
      assertThat(
              vectorShare(RandomMeetings.kernel(random.fill(body)), RANGES.getFirst(), width, true))
          .as(body)
          .isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (lane != 21) x = sub_group_shuffle_xor(x, 16);",
        "if (lid != 63) x = sub_group_shuffle_down(x, 30);",
        "x = sub_group_shuffle(x, lid == 9 ? -1 : lid == 130 ? 8 : 0);",
        "if (lid != 50) x = sub_group_reduce_add(x);"
      })
  void batchesThatFaultAreGivenUp(String body) {
    for (int width : new int[] {32, 64}) {
      assertThat(vectorShare(RandomMeetings.kernel(body), RANGES.getFirst(), width, false))
          .isStrictlyBetween(0.5, 1.0);
    }
  }

  /** With no sub-group function, one sub-group goes from join to join while the others wait. */
  @Test
  void lanesOnTheirOwnAgreeWithTheInterpreter() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT / 3; seed++) {
      vectorShare(
          new RandomMeetings(seed).sourceForFewLanes(),
          RANGES.get((int) (seed % 4)),
          WIDTHS[(int) (seed % 5)],
          true);
    }
  }

  @Test
  void theCodeAroundASpinStaysInVectorCode() {
    RandomMeetings random = new RandomMeetings(0);
    String around = random.fill(String.join("\n", RandomMeetings.FOR_ANY_LANES));
    String spins = random.fill(String.join("\n", RandomMeetings.SPINS).replace("$C", "lid < 3"));
    String source = RandomMeetings.kernel(around + spins + around);
    assertThat(vectorShare(source, RANGES.getFirst(), 32, true)).isGreaterThan(0.8);
  }

  /** What came before a group differs with the cores, and with the debugger's moves. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (lid == 0) return; x = work_group_broadcast(x, 0);",
        "if (lid < 4) barrier(1); else x = work_group_reduce_add(x);"
      })
  void aBrokenBarrierShowsNothingOfEarlierGroups(String broken) {
    String source =
        """
        kernel void k(global int *out) {
          int lid = get_local_id(0), x = lid + 1;
          if (get_group_id(0) == 1) x = work_group_reduce_max(work_group_reduce_max(x));
          else { %s }
          out[get_global_id(0)] = x;
        }
        """
            .formatted(broken);
    for (Settings.Tier tier : Settings.Tier.values()) {
      Fixture kernel = new Fixture(source, 48, 16);
      assertThat(kernel.runWithoutSpotCheck(tier)).isNotEmpty();
      assertThat(kernel.ints(0)[47]).as("%s", tier).isEqualTo(kernel.ints(0)[15]);
    }
  }

  @Test
  void randomKernelsAgreeWithTheInterpreter() {
    double shares = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      shares +=
          vectorShare(
              new RandomMeetings(seed).source(),
              RANGES.get((int) (seed % RANGES.size())),
              WIDTHS[(int) (seed % WIDTHS.length)],
              seed % 2 == 0);
    }
    assertThat(shares / COUNT).isGreaterThan(0.6);
  }

  /** Compares the tiers, and gives the share of all turns that ran in vector code. */
  private static double vectorShare(String source, NdRange range, int width, boolean lockstep) {
    Dialect own = Profile.OWN.dialect();
    Dialect withPtx =
        new Dialect(
            own.defaultVersion(),
            own.stated(),
            own.macros(),
            own.absentMacros(),
            Dialect.Assembly.PTX,
            own.buildOptions(),
            own.arithmetic());
    Profile profile = new Profile("lanes", width, lockstep, withPtx, Profile.OWN.answers());
    Supplier<Launch> launch =
        () -> Lockstep.arrange(new Fixture(source, range, RandomMeetings.ELEMENTS, profile).launch);
    String description =
        "sub-groups of %d, lockstep %b, groups of %d:%n%s"
            .formatted(width, lockstep, range.groupSize(), source);
    return (double) VectorTwins.compare(launch.get(), launch.get(), description)
        / VectorTwins.turns(launch.get());
  }
}
