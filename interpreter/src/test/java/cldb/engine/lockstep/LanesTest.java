package cldb.engine.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.engine.schedule.Schedule;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random kernels against their model. {@code -Dcldb.lanes.count=1000} asks for more. */
class LanesTest {
  private static final int GROUPS = 3;
  private static final int[] WIDTHS = {1, 3, 4, 8, 32, 64, 100, 128};

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("cldb.lanes.count", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void lanesRunAsUnderAMaskOnBothTiersAndInAnyOrder(int seed) {
    Random random = new Random(Schedule.seedFor(seed, 0));
    boolean lockstep = seed % 3 != 0;
    LaneProgram program = new LaneProgram(random.nextLong(), lockstep, seed % 3 != 1);
    int width = WIDTHS[random.nextInt(WIDTHS.length)];
    long[] local = {1 + random.nextInt(70), 1 + random.nextInt(2)};
    int size = (int) (local[0] * local[1]);
    int[] expected = new int[GROUPS * size];
    for (int id = 0; id < expected.length; ) {
      int lanes = Math.min(width, size - id % size);
      System.arraycopy(program.expected(id, lanes), 0, expected, id, lanes);
      id += lanes;
    }
    Profile own = Profile.OWN;
    Profile profile =
        new Profile(own.name(), width, lockstep, own.dialect(), own.answers())
            .withChaos(seed % 2 == 0 ? OptionalLong.empty() : OptionalLong.of(seed));
    CompileRequest request =
        new CompileRequest(
            SourceFile.of("lanes.cl", program.source()), "-cl-std=CL3.0", Path.of("."));
    Compilation compilation = Program.compiler().build(request.withProfile(profile));
    assertThat(compilation.unit()).as(compilation.log()).isPresent();
    Kernel kernel = new Program(compilation.unit().orElseThrow()).kernels().getFirst();
    NdRange range = new NdRange(new long[2], new long[] {GROUPS * local[0], local[1]}, local);
    Set<CheckKind> checks = CheckKind.defaults();
    if (seed % 4 == 0) {
      checks.addAll(Set.of(CheckKind.DATA_RACE, CheckKind.UNINITIALIZED));
    }

    for (Settings.Tier tier : List.of(Settings.Tier.INTERPRETER, Settings.Tier.JVM)) {
      Buffer out = Buffer.collected((long) expected.length * Integer.BYTES);
      Launch launch =
          new Launch(kernel, range, List.of(new Argument.Memory(out, Access.READ_WRITE)), 1);
      assertThat(new PlainRun(launch, new Settings(checks, tier), _ -> {}).run()).isEmpty();
      assertThat(out.segment().toArray(ValueLayout.JAVA_INT))
          .as("%s, sub-groups of %d in %d:%n%s", tier, width, size, program.source())
          .isEqualTo(expected);
    }
  }
}
