package cldb.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Where groups are proved to keep apart, running each with a footprint of its own agrees. */
class ProofTest {
  private static final int SEEDS = Integer.getInteger("seeds", 400);

  /** # is a number, ? a small constant, and ! one that is often the same in a kernel. */
  private static final String[] NUMBERS = {
    "# + #",
    "# - #",
    "# * ! + #",
    "# * ! + #",
    "# / !",
    "# % !",
    "# + ?",
    "? - #",
    "# * ?",
    "# >> 1",
    "# & 3",
    "# & ~3",
    "# << 2 | #",
    "min((int)#, !)",
    "max((int)#, ?)",
    "min((uint)#, !u)",
    "(uint)#",
    "(int)#",
    "(uchar)#",
    "(long)#",
    "b[i] & 1",
    "# < ! ? # : #",
    "# * 0x40000000",
    "twist(#, !)",
    "u / ! * ! + u % !",
    "v % ! * ! + v / !",
    "u - u / ! * !",
    "(i + ?) % N",
    "(u + !) % !",
    "u - ? & 15",
    "kept[# & 1]",
    "(i - ?) % !",
    "*(# < ! ? kept : 0)",
  };

  private static final String[] NAMES = {
    "i",
    "i",
    "i",
    "u",
    "u",
    "u",
    "v",
    "x",
    "y",
    "k",
    "kept[0]",
    "kept[k & 1]",
    "get_local_id(0)",
    "get_group_id(0)",
    "get_local_size(0)"
  };

  private static final String[] STATEMENTS = {
    "u = #;",
    "v = #;",
    "if (# < !) u = #;",
    "if (# >= !) return;",
    "if (x < ! && y >= ?) { $ }",
    "if (# == ?) { $ }",
    "if (#) { $ } else { $ }",
    "for (int k = 0; k < ?; k++) { $ }",
    "for (int k = ?; k >= 0; k -= 2) { $ }",
    "for (int u = i; u < 90; u += N) { $ $ }",
    "for (int v = x; v <= !; v += get_global_size(0)) { $ }",
    "for (uint k = get_local_id(0); k < !; k += get_local_size(0)) { $ }",
    "{ int v = ! * i; while (v + ? < 70u) { $ v += ! * N; } $ }",
    "{ int v = # % 99 * !, e = min(v + !, (int)#); for (int u = v + (# & 7); u < e; u += ? + 1) { a[u]++; $ } }",
    "if (u + v < !) { $ }",
    "if ((uint)(u - ?) < !) { $ }",
    "{ int k = 0; do { $ } while (++k < ?); }",
    "a[#]++;",
    "a[#]++;",
    "a[#] = 1;",
    "a[k * N + (#)]++;",
    "kept[# & 1] = #;",
    "keep(kept + ?, #);",
    "if (i < !) a[(i + ?) % !]++;",
    "for (int k = 0; k < 3; k++) { if (# < !) break; $ if (#) continue; $ }",
    "*(# < ! ? kept : 0) = #; a[kept[0]]++;",
    "vstore2((int2)(#, #), 0, kept); a[kept[k & 1]]++;",
    "((short *)kept)[?] = #; a[kept[1]]++;",
    "{ struct { int n[2]; } one = {{#, #}}, two = {{i, i}}; if (#) two = one; a[two.n[k & 1]]++; }",
    "for (int k = 0; k < 4; k++) switch (k + ?) { case 1: continue; case 2: $ case 3: break; default: $ }",
    "for (int k = 0; k < 3; k++) { a[k * N + kept[0]]++; kept[0] = #; }",
    "vstore2((int2)1, 0, a + #);",
  };

  /** Each has a share of a buffer, or one element more. They stand alone, to be proved often. */
  private static final String[] SHARES = {
    "u = get_group_id(0) * !; v = min(u + ! + ? / 4, ? * 20); if (y > 0) return;"
        + " for (u += get_local_id(0); u < v; u += get_local_size(0)) a[u]++;",
    "u = i * !; v = min(? * 90, u + !); for (; u + ? <= v; u += 2) a[u + ?]++; if (u < v) a[v - 1]++;",
    "u = i * !; v = min(u + !, N * ! - ? * ?); a[v - ?]++; for (k = u; k < v; k++) a[k]++;",
    "v = i * !; w = ?; for (u = v; u + w < v + !; u += w + 1) a[u + ?]++;",
    "u = (y * 20 + get_group_id(0)) * !;"
        + " for (v = u; v < min(u + !, 333); v += ? + 1) (a + v)[get_local_id(0) % 2]++;",
    "u = i * 3; v = min(N * 3 - ?, u + ?); for (w = u * !; u < v; u++, w += !) a[w]++;",
    "for (uint n = i * !; n <= i * ! + ! - ? / 2; n++) a[n]++;",
    "v = min(-i * !, -? * 9); for (u = -i * ! - !; u < v + ? / 3; u++) a[u]++; a[v - ?]++;",
    "v = min(i * ! + !, N * ! - ? * 9); for (u = v - 1; u >= i * ! - ? / 3; u--) a[u]++;",
    "w = 1; for (u = i * !; u + w < (w = ?) + i * ! + !; u++) a[u + ?]++;",
    "w = INT_MAX - ? * 20; for (u = i * !; k < 20 && u + w < i * ! + ! + w; u++, k++) a[u]++;",
  };

  private static final String FRAME =
      """
      #define N (int)(get_global_size(0) * get_global_size(1))
      int twist(int n, int by) { return n %% by * 40 + n / by; }
      void keep(int *in, int n) { if (n != 7) *in = n; }
      kernel void k(global int *a, global int *b) {
        int x = get_global_id(0), y = get_global_id(1), k = 1;
        int i = y * get_global_size(0) + x, u = i, v = i, kept[2] = {i, (i + 1) %% N};
        a += 2000;
        %s
      }
      """;

  private static final class Listener implements Monitor {
    final Set<CheckKind> faults = new HashSet<>();

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      faults.add(kind);
    }

    @Override
    public void print(byte[] text) {}

    @Override
    public void notice(String message) {}
  }

  private static String expand(String pattern, Random random, int usual, int depth) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < pattern.length(); at++) {
      char symbol = pattern.charAt(at);
      boolean isOperator = symbol == '?' && pattern.startsWith("? # :", at);
      isOperator |= pattern.startsWith("? kept :", at);
      String[] numbers = random.nextInt(4) < depth ? NAMES : NUMBERS;
      text.append(
          switch (isOperator ? ' ' : symbol) {
            case '#' -> "(" + expand(pick(numbers, random), random, usual, depth + 2) + ")";
            case '$' -> expand(depth > 1 ? "a[#]++;" : body(random), random, usual, depth + 1);
            case '?' -> random.nextInt(5);
            case '!' -> random.nextInt(4) == 0 ? random.nextInt(1, 41) : usual;
            default -> symbol;
          });
    }
    return text.toString();
  }

  /** It assigns no counter, so that its loop ends. */
  private static String body(Random random) {
    return pick(STATEMENTS, random).replace("u = #;", "w = #;").replace("v = #;", "a[w]++;");
  }

  private static String pick(String[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }

  private static NdRange range(Random random) {
    int rows = random.nextBoolean() ? 1 : random.nextInt(2, 5);
    return new NdRange(
        new long[] {random.nextInt(4) == 0 ? 3 : 0, 0},
        new long[] {random.nextBoolean() ? 16 : random.nextInt(9, 20), rows},
        new long[] {random.nextBoolean() ? 4 : random.nextInt(1, 9), random.nextInt(1, 3)});
  }

  private static String source(Random random) {
    String pattern =
        "int w = i; "
            + (random.nextInt(4) == 0
                ? pick(SHARES, random)
                : pick(STATEMENTS, random) + pick(STATEMENTS, random));
    pattern += pattern.contains("a[") || pattern.contains("$") ? "" : "a[#]++;";
    return FRAME.formatted(expand(pattern, random, random.nextInt(2, 17), 0));
  }

  @Test
  void workItemsThatAreProvedApartNeverRace() {
    int proved = 0;
    Settings races =
        new Settings(
            Set.of(CheckKind.DATA_RACE, CheckKind.SAME_VALUE_RACE), Settings.Tier.INTERPRETER);
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      String source = source(random);
      Listener monitor = new Listener();
      try (BoundLaunch launch =
              new BoundLaunch(new Fixture(source, range(random), 1 << 13).launch, races);
          InterpretedGroup runner = new InterpretedGroup(launch, monitor)) {
        if (isProved(launch, verdict -> !verdict.itemsCollide && !verdict.losesPointers)) {
          proved++;
          LongStream.range(0, launch.range().groupCount()).forEach(runner::run);
          assertThat(monitor.faults)
              .as("seed %d:%n%s", seed, source)
              .doesNotContain(CheckKind.DATA_RACE, CheckKind.SAME_VALUE_RACE);
        }
      }
    }
    assertThat(proved).isGreaterThan(SEEDS / 10);
  }

  @Test
  void groupsThatAreProvedApartNeverMeet() {
    int proved = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      String source = source(random);
      Fixture fixture = new Fixture(source, range(random), 1 << 13);
      Settings settings = new Settings(Set.of(), Settings.Tier.INTERPRETER);
      try (BoundLaunch launch = new BoundLaunch(fixture.launch, settings)) {
        if (isProved(launch, Verdict::isHarmless)) {
          proved++;
          assertThat(groupsMeet(launch, fixture)).as("seed %d:%n%s", seed, source).isFalse();
        }
      }
    }
    assertThat(proved).isGreaterThan(SEEDS / 10);
  }

  /** By either kind of survey, since launches this small would never get a close one. */
  private static boolean isProved(BoundLaunch launch, Predicate<Verdict> claim) {
    return claim.test(new Verdict(new Survey(launch, List.of())))
        || Survey.closely(launch, List.of()).map(Verdict::new).filter(claim).isPresent();
  }

  private static boolean groupsMeet(BoundLaunch launch, Fixture fixture) {
    List<Footprint> footprints = new ArrayList<>();
    try (InterpretedGroup runner = new InterpretedGroup(launch, new Listener())) {
      for (long group = 0; group < launch.range().groupCount(); group++) {
        footprints.add(new Footprint(Map.of(fixture.buffers.getFirst(), 1), false, 1));
        runner.runBeside(launch.halt, footprints.getLast());
        runner.run(group);
      }
    }
    return Footprint.collide(footprints);
  }
}
