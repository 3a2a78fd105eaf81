package cldb.engine.spot;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;
import cldb.engine.memory.NdRange;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpotCheckTest {
  private static final int MILLION = 1 << 20;
  private static final String UNSET_IN =
      """
      kernel void k(global int *a) {
        int value;
        if (get_global_id(0) != %d) value = 1;
        a[get_global_id(0)] = value;
      }
      """;

  private static SpotCheck check(Launch launch) {
    return SpotCheck.of(launch, Settings.defaults());
  }

  private static List<CheckKind> kinds(SpotCheck check) {
    return check.findings().stream().map(found -> found.first().kind()).toList();
  }

  private static Launch numbered(Launch launch, long number) {
    return new Launch(launch.kernel(), launch.range(), launch.arguments(), number);
  }

  @Test
  void aSmallLaunchIsCheckedWhole() {
    SpotCheck check = check(new Fixture(UNSET_IN.formatted(9000), 16384, 64).launch);
    assertThat(check.groups()).containsExactly(new Spots.Stretch(0, 256));
    assertThat(kinds(check)).containsExactly(CheckKind.UNINITIALIZED);
  }

  @Test
  void aLargeLaunchIsCheckedAtBothEnds() {
    for (int id : new int[] {300, MILLION - 300, MILLION - 1}) {
      SpotCheck check = check(new Fixture(UNSET_IN.formatted(id), MILLION, 256).launch);
      assertThat(check.findings())
          .singleElement()
          .satisfies(found -> assertThat(found.first().workItem().x()).isEqualTo(id));
    }
    assertThat(kinds(check(new Fixture(UNSET_IN.formatted(MILLION / 2), MILLION, 256).launch)))
        .isEmpty();
  }

  @Test
  void aRaceBetweenTheEndsNamesBothWorkItems() {
    String source =
        "kernel void k(global int *a) { int i = get_global_id(0); if (i == 300 || i == %d) a[5] = i; }";
    SpotCheck check = check(new Fixture(source.formatted(MILLION - 2), MILLION, 256).launch);
    assertThat(check.findings().getFirst().first().message())
        .contains("by work-item (1048574,0,0) races with the write by work-item (300,0,0)");
  }

  @Test
  void theGroupBelowTheFirstIsANeighbourToo() {
    String source =
        """
        kernel void k(global int *a) {
          int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
          a[i] += get_global_id(1) == 1 ? a[i - get_global_size(0)] : 1;
        }
        """;
    NdRange rows = new NdRange(new long[2], new long[] {1 << 18, 4}, new long[] {64, 1});
    assertThat(kinds(check(new Fixture(source, rows, MILLION).launch)))
        .containsExactly(CheckKind.DATA_RACE);
  }

  @Test
  void memoryThatIsMarkedOrSavedCountsAsSteps() {
    // With no variable that may be unset it would need no rehearsal.
    String plain =
        "kernel void k(global int *a) { int i = get_global_id(0), u; if (i < 0) u = 0; u++; %s }";
    long dense = groupsChecked(plain.formatted("a[i] = 1;"));

    assertThat(groupsChecked(plain.formatted("int s[4096]; s[i & 7] = 1; a[i] = s[i & 7];")))
        .isLessThan(dense / 20);
    assertThat(groupsChecked(plain.formatted("a[i % 4096 * 1024 + i / 4096] = 1;")))
        .isLessThan(dense * 2 / 3);
  }

  private static long groupsChecked(String source) {
    return check(new Fixture(source, 4 * MILLION, 256).launch).groups().stream()
        .mapToLong(stretch -> stretch.end() - stretch.first())
        .sum();
  }

  @Test
  void aRehearsalLeavesNoTrace() {
    Fixture kernel =
        new Fixture(
            """
            global int calls;
            kernel void k(global int *a) {
              a[get_global_id(0)] += atomic_inc(&calls) + 10;
              printf("*");
            }
            """,
            4,
            2);
    assertThat(kernel.run(Settings.Tier.AUTO)).isEmpty();
    assertThat(kernel.ints(0)).containsExactly(10, 12, 14, 16);
    assertThat(kernel.printed).hasToString("****");
  }

  @Test
  void anEndlessGroupIsLeft() {
    String source =
        "kernel void k(volatile global int *a) { int x; while (get_group_id(0) < 3 && a[1]); a[0] = x; }";
    assertThat(kinds(check(new Fixture(source, 4, 1).launch)))
        .containsExactly(CheckKind.UNINITIALIZED);
  }

  @Test
  void laterLaunchesAreCheckedNowAndThenAndAlikeInEveryRun() {
    List<Long> checked = checkedLaunches();
    assertThat(checked).startsWith(1L).hasSizeBetween(3, 30);
    assertThat(checked.getLast()).isGreaterThan(500);
    assertThat(checkedLaunches()).isEqualTo(checked);
  }

  private static List<Long> checkedLaunches() {
    Launch launch = new Fixture(UNSET_IN.formatted(0), MILLION, 256).launch;
    return LongStream.rangeClosed(1, 1000)
        .filter(number -> !check(numbered(launch, number)).findings().isEmpty())
        .boxed()
        .toList();
  }

  @Test
  void aNewShapeIsCheckedAtOnce() {
    Launch large = new Fixture(UNSET_IN.formatted(0), MILLION, 256).launch;
    check(large);
    assertThat(kinds(check(numbered(large, 2)))).isEmpty();
    NdRange other = new NdRange(new long[1], new long[] {MILLION}, new long[] {64});
    assertThat(kinds(check(new Launch(large.kernel(), other, large.arguments(), 3))))
        .containsExactly(CheckKind.UNINITIALIZED);
  }

  @Test
  void aKindThatIsTurnedOffIsOffInSpotsToo() {
    Launch launch = new Fixture(UNSET_IN.formatted(0), 4, 4).launch;
    for (CheckKind off : List.of(CheckKind.UNINITIALIZED, CheckKind.SPOT_CHECK)) {
      assertThat(kinds(SpotCheck.of(launch, Settings.defaults().without(Set.of(off))))).isEmpty();
    }
    assertThat(
            kinds(SpotCheck.of(launch, Settings.defaults().without(Set.of(CheckKind.DATA_RACE)))))
        .containsExactly(CheckKind.UNINITIALIZED);
  }
}
