package cldb.engine.spot;

import static cldb.engine.fault.CheckKind.DATA_RACE;
import static cldb.engine.fault.CheckKind.SAME_VALUE_RACE;
import static cldb.engine.fault.CheckKind.UNINITIALIZED;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.Unwritten;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdleChecksTest {
  private static final String FRAME =
      """
      #define B barrier(CLK_LOCAL_MEM_FENCE);
      void put(local int *at, int unless) { if (!unless) *at = 2; }
      int late(int n) { if (n > 20) return 0; return 1; }
      int *dangling() { int gone = 1; int *p = &gone; return p; }
      int unfinished(int n) { if (n) return 1; }
      kernel void k(global int *a, global int *b) {
        int i = get_global_id(0), l = get_local_id(0), g = get_group_id(0);
        %s
      }
      """;

  private static final int SEEDS = Integer.getInteger("seeds", 300);
  private static final Settings ALL =
      new Settings(Set.of(DATA_RACE, SAME_VALUE_RACE, UNINITIALIZED), Settings.Tier.INTERPRETER);

  /** Many are harmless in the first group only. */
  private static final String[] NUMBERS = {
    "l",
    "l",
    "v",
    "0",
    "1",
    "7 - l",
    "l < 4",
    "g > 20",
    "g < 20",
    "i < 256",
    "i < 250",
    "l * late(g)",
    "b[i] > 99 ? 0 : l",
    "w > 99",
    "late(g)",
    "late(l)"
  };

  /** # is a number, and $ a statement. The first nine hold none. */
  private static final String[] STATEMENTS = {
    "t[#] = #;",
    "w += t[#];",
    "B",
    "v = #;",
    "p[# & 1] = 1;",
    "w += p[# & 1];",
    "put(t + #, #);",
    "atomic_inc(t + #);",
    "w += b[i];",
    "if (#) { $ }",
    "if (#) { $ } else { $ }",
    "if (!#) return;",
    "for (int k = 0; k < #; k++) { if (k > 3) break; $ }",
    "switch (#) { case 0: $ case 1: $ }",
    "for (int k = 0; k < 2; k++) { if (#) continue; $ $ }",
    "B $ B"
  };

  private static Fixture fixture(String body) {
    return new Fixture(FRAME.formatted(body), 256, 8);
  }

  private static Set<CheckKind> idle(Launch launch) {
    Set<CheckKind> idle = new HashSet<>(ALL.checks());
    idle.removeAll(IdleChecks.leftOut(launch, ALL).checks());
    return idle;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a[i] += b[i / 2];                                          | true  | true
          int v; if (i & 1) v = 1; else v = 2; a[i] = v;             | true  | true
          int t[2] = {i}; a[i] = t[i & 1];                           | true  | true
          atomic_add(a, i);                                          | true  | true
          if (i == 0) a[0] = 1;                                      | true  | true
          if (l == 0) a[g] = 1;                                      | true  | true
          if (l < 2) a[g] = 1;                                       | false | true
          a[i / 2] = 1;                                              | false | true
          a[get_group_id(0)] = 1;                                    | false | true
          a[i] = a[i ^ 1];                                           | false | true
          a[b[i]] = 1;                                               | false | true
          atomic_add(a, 1); b[i] = a[0];                             | false | true
          atomic_fetch_add_explicit((global atomic_int *)a, 1, memory_order_relaxed, memory_scope_work_group); | false | true
          int v; if (i) v = 1; a[i] = v;                             | true  | false
          for (int k = 0; k < 2; k++) { int v; if (k) a[i] = v; v = 1; } | true  | false
          int t[2]; t[0] = 1; a[i] = t[i & 1];                       | true  | false
          a[i] = unfinished(i);                                      | true  | false
          a[i] = *dangling();                                        | true  | false
          int t[2]; t[0] = t[1] = i; a[i] = t[l & 1];                | true  | true
          local int t[8]; t[l] = i; B a[i] = t[0];                   | true  | true
          local int t[8]; if (i < 256) t[l] = i; B a[i] = t[0];      | true  | true
          local int t[8]; if (i < 255) t[l] = i; B a[i] = t[7];      | false | false
          local int t[8]; t[l] = i; if (g < 9) B a[i] = t[0];        | false | false
          local int t[8]; t[l] = i; a[i] = t[0];                     | false | false
          local int t[8]; t[0] = g * l; B a[i] = t[0];               | false | false
          """)
  void onlyACheckThatCannotFindAnythingIsLeftOut(String body, boolean races, boolean values) {
    Set<CheckKind> idle = idle(fixture(body).launch);
    assertThat(idle.containsAll(List.of(DATA_RACE, SAME_VALUE_RACE))).isEqualTo(races);
    assertThat(idle.contains(UNINITIALIZED)).isEqualTo(values);
  }

  @Test
  void aBufferWithNoValuesMattersOnlyIfItIsRead() {
    Fixture fixture = fixture("a[i] = b[i];");
    Unwritten whole = new Unwritten(ByteRanges.of(0, 256), () -> "the buffer");
    fixture.buffers.getFirst().setUnwritten(whole);
    assertThat(idle(fixture.launch)).contains(UNINITIALIZED);
    fixture.buffers.getLast().setUnwritten(whole);
    assertThat(idle(fixture.launch)).doesNotContain(UNINITIALIZED);
  }

  @Test
  void aLaunchThatCanHaveNeitherFaultIsNotRehearsed() {
    assertThat(SpotCheck.of(fixture("a[i] = b[i];").launch, Settings.defaults()).groups())
        .isEmpty();
  }

  @Test
  void ofGroupsThatAreAlikeOneIsRehearsed() {
    Launch launch =
        new Fixture(FRAME.formatted("local int t[8]; t[l] = a[i]; B a[i] = t[7 - l];"), 1 << 16, 8)
            .launch;
    assertThat(SpotCheck.of(launch, Settings.defaults()).groups())
        .containsExactly(new Spots.Stretch(0, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (int k = 0; k < (g ? 1 : 1 << 20); k++) w += k;",
        "if (g == 0) for (int k = 0; k < 1 << 20; k++) w += k;",
        "do w++; while (w < (1 << 20) - b[i] * 9999);"
      })
  void aFirstGroupThatIsCutShortDoesNotStandForQuickerOnes(String loop) {
    Launch launch = fixture("local int t[8]; int w = 0; " + loop + " t[0] = l; a[i] = w;").launch;
    assertThat(SpotCheck.of(launch, Settings.defaults()).findings())
        .extracting(found -> found.first().kind())
        .containsExactly(DATA_RACE);
  }

  @Test
  void aFirstGroupThatIsCutShortStandsForOthersAsLong() {
    String body = "local int t[8]; for (int k = 0; k < 1 << 20; k++) { t[l] = g ? b[i] : 0; B }";
    assertThat(SpotCheck.of(fixture(body).launch, Settings.defaults()).groups())
        .containsExactly(new Spots.Stretch(0, 1));
  }

  @Test
  void largeLaunchesThatNeedNoRehearsalLeaveTheBudgetToOneThatDoes() {
    Launch apart = new Fixture(FRAME.formatted("a[i] = b[i ^ 1];"), 1 << 16, 8).launch;
    for (int number = 1; number <= 100; number++) {
      Launch next = new Launch(apart.kernel(), apart.range(), apart.arguments(), number);
      assertThat(SpotCheck.of(next, Settings.defaults()).groups()).isEmpty();
    }
    List<Argument> twice = Collections.nCopies(2, apart.arguments().getFirst());
    Launch inPlace = new Launch(apart.kernel(), apart.range(), twice, 101);
    assertThat(SpotCheck.of(inPlace, Settings.defaults()).findings()).isNotEmpty();
  }

  @Test
  void aCheckThatIsLeftOutFindsNothingInARandomKernel() {
    int leftOut = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      String body =
          "local int t[8]; int p[2], v = l, w = 1; " + expand("%$$$", random, 0) + " a[i] = w;";
      Fixture fixture = fixture(body);
      Set<CheckKind> idle = idle(fixture.launch);
      if (!idle.isEmpty()) {
        leftOut++;
        RehearsalFaults found = new RehearsalFaults();
        try (BoundLaunch launch = new BoundLaunch(fixture.launch, ALL);
            InterpretedGroup group = new InterpretedGroup(launch, found)) {
          LongStream.range(0, launch.range().groupCount()).forEach(group::run);
        }
        assertThat(found.tally.counts())
            .as(body)
            .noneMatch(count -> idle.contains(count.first().kind()));
      }
    }
    assertThat(leftOut).isGreaterThan(SEEDS / 5);
  }

  private static String expand(String pattern, Random random, int depth) {
    StringBuilder text = new StringBuilder();
    for (char symbol : pattern.toCharArray()) {
      text.append(
          switch (symbol) {
            case '%' -> random.nextBoolean() ? "t[l] = p[0] = p[1] = 1; B " : "";
            case '#' ->
                "(" + NUMBERS[random.nextInt(random.nextBoolean() ? 3 : NUMBERS.length)] + ")";
            case '$' ->
                expand(
                        STATEMENTS[random.nextInt(depth > 1 ? 9 : STATEMENTS.length)],
                        random,
                        depth + 1)
                    + " ";
            default -> symbol;
          });
    }
    return text.toString();
  }
}
