package cldb.engine.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.frontend.profile.Profile;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The joins that a kernel gets give the result of a join before every access. Each group is one
 * sub-group. {@code -Dcldb.lanes.count=5000} asks for more random kernels.
 */
class FewestJoinsTest {
  private static final NdRange ROW = new NdRange(new long[1], new long[] {32}, new long[] {32});
  private static final List<NdRange> RANGES =
      List.of(
          ROW,
          new NdRange(new long[] {5}, new long[] {44}, new long[] {24}),
          new NdRange(new long[1], new long[] {64}, new long[] {32}),
          new NdRange(new long[2], new long[] {8, 4}, new long[] {8, 4}));

  private static final String START = "int l = get_local_linear_id(), g = get_global_linear_id();";

  private final Random random = new Random();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (l & 1) x = sub_group_non_uniform_reduce_add(x);",
        "if (l & 1) { u[l] = 1; x = u[l + 2]; }",
        "for (int i = 0; i < (l & 1); i++) x += sub_group_elect();",
        "for (int i = 0; i <= (l & 1); i++) if (i == 0) { x += sub_group_elect(); barrier(1); }",
        "x = leaveAtOddTimes(x, l);",
        "if (l & 1) goto on; if (x == 7) { u[l] = 1; out[g] = u[l + 2]; return; }"
            + " if (x == 7) { out[g] = sub_group_elect(); return; } on:"
      })
  void lanesThatWereHeldUpStillReadBeforeTheOthersWrite(String holdUp) {
    String helper =
        """
        int leaveAtOddTimes(int x, int l) {
          for (int i = 0; ; i++) {
            if (i == 0) { x += sub_group_elect(); barrier(1); }
            if (i == (l & 1)) return x;
          }
        }
        int add(local int *t, int l) { return t[l] += t[l + 1]; }
        """;
    compare(helper, holdUp + "t[l] += t[l + 1];", ROW, OptionalLong.empty());
    compare(helper, holdUp + "add(t, l);", ROW, OptionalLong.empty());
  }

  @Test
  void randomKernels() {
    for (int seed = 0; seed < Integer.getInteger("cldb.lanes.count", 40); seed++) {
      random.setSeed(seed * 0x9e3779b97f4a7c15L);
      String helper =
          "int help(int x, local int *t, local int *u) { %s int gap = 2; %s return x; }"
              .formatted(START, block(1, false, "if (x & 8) return x;"));
      compare(
          helper,
          block(2, true, "x = help(x, t, u);"),
          RANGES.get(random.nextInt(RANGES.size())),
          random.nextInt(4) == 0 ? OptionalLong.of(seed) : OptionalLong.empty());
    }
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String block(int depth, boolean allCome, String special) {
    StringBuilder text = new StringBuilder("{\n");
    for (int count = random.nextInt(depth + 2); count >= 0; count--) {
      text.append(statement(depth, allCome, special).indent(2));
    }
    return text.append('}').toString();
  }

  private String statement(int depth, boolean allCome, String special) {
    String array = pick("t", "t", "u");
    String place =
        pick(
            "l",
            "l",
            "l",
            "l",
            "2 * l",
            "40 - l",
            "g",
            "4 * get_local_id(0) + get_local_id(1)",
            "(l + 5) % 32");
    String own = "%s[%s]".formatted(array, place);
    String other = "%s[%s %s]".formatted(array, place, pick("+ 1", "+ 3", "- 1", "+ gap", "- gap"));
    return switch (random.nextInt(depth > 0 ? 13 : 8)) {
      case 0, 1 -> pick("", "", "if (l > gap) ") + "%s += %s;".formatted(own, other);
      case 2 -> "%s = x; x = x * 3 + %s;".formatted(other, own);
      case 3 ->
          pick(
              own + " = x;",
              "x += x & 4 ? %s : x & 8 ? %s : 1;".formatted(own, other),
              "x = x * 3 + " + other + ";");
      case 4, 5 -> "x += sub_group_non_uniform_reduce_add(x);";
      case 6 -> allCome ? "barrier(CLK_LOCAL_MEM_FENCE);" : "x++;";
      case 7 -> special;
      case 8, 9, 10 ->
          pick(
                  "if (l & 1) ",
                  "if (x & 64) ",
                  "if (l < gap) ",
                  "if (l < 20) ",
                  "if (l > gap && %s & 4) ".formatted(other),
                  "if (l & 2 || %s & 4) ".formatted(other),
                  "if (x & 32) x++; else ",
                  "switch (l % 4) case 0: if (x & 16) case 1: ")
              + block(depth - 1, false, special);
      case 11 ->
          pick("for (int gap = 4; gap; gap /= 2) ", "for (int gap = -1; gap < 2; gap++) ")
              + block(depth - 1, allCome, special);
      default ->
          pick(
                  "for (int gap = x >> 7 & 3; gap > 0; gap--) ",
                  "for (int gap = l % 3; ; ) if (!gap--) break; else ")
              + block(depth - 1, false, special);
    };
  }

  private static void compare(String helpers, String body, NdRange range, OptionalLong chaos) {
    String source =
        """
        %s
        kernel void k(global int *out) {
          local int one[144], other[144];
          local int *t = one + 8, *u = other + 8;
          %s
          int x = g * 0x9e3779b9, gap = 1;
          if (l == 0) for (int i = 0; i < 144; i++) one[i] = other[i] = i * i;
          barrier(CLK_LOCAL_MEM_FENCE);
          %s
          barrier(CLK_LOCAL_MEM_FENCE);
          for (int i = 0; l == 0 && i < 144; i++) x = x * 31 + one[i] + 7 * other[i];
          out[g] = x;
        }
        """
            .formatted(helpers, START, body);
    Profile own = Profile.OWN;
    Profile profile = new Profile("lanes", 32, true, own.dialect(), own.answers()).withChaos(chaos);
    Fixture fewest = new Fixture(source, range, 64, profile);
    Fixture all = new Fixture(source, range, 64, profile);
    run(fewest.launch, fewest);
    run(all.launch.withKernel(withAllJoins(all.launch.kernel())), all);
    assertThat(fewest.ints(0)).as("%s%n%s", range, source).isEqualTo(all.ints(0));
  }

  private static void run(Launch launch, Fixture output) {
    new PlainRun(launch, new Settings(Set.of(), Settings.Tier.INTERPRETER), output).run();
  }

  private static Kernel withAllJoins(Kernel kernel) {
    BitSet accesses = new BitSet();
    int at = 0;
    for (Function function : Joins.calleesFirst(kernel.function())) {
      for (Instruction step : function.code()) {
        accesses.set(at++, step instanceof Instruction.Load || step instanceof Instruction.Store);
      }
    }
    return kernel.withCode(Joins.add(kernel.function(), accesses, kernel.program().variables()));
  }
}
