package cldb.engine.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.bytecode.Instruction;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.engine.sharing.Sharing;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which kernels keep their plain code, and so their speed, on a device with lockstep. */
class LockstepTest {
  private static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);";

  private static boolean getsJoins(String body, boolean buffersAreOne) {
    Launch launch = launch(body, buffersAreOne);
    return Lockstep.arrange(launch).kernel() != launch.kernel();
  }

  private static Launch launch(String body, boolean buffersAreOne) {
    String source =
        "kernel void k(global int *a, global int *b) { local int t[256];"
            + " int l = get_local_id(0), g = get_global_id(0); %s }".formatted(body);
    Profile own = Profile.OWN;
    CompileRequest request =
        new CompileRequest(SourceFile.of("k.cl", source), "", Path.of("."))
            .withProfile(new Profile(own.name(), 32, true, own.dialect(), own.answers()));
    Kernel kernel =
        new Program(Program.compiler().build(request).unit().orElseThrow()).kernels().getFirst();
    Argument a = new Argument.Memory(Buffer.collected(1 << 16), Access.READ_WRITE);
    Argument b = new Argument.Memory(Buffer.collected(1 << 16), Access.READ_WRITE);
    NdRange range = new NdRange(new long[1], new long[] {1024}, new long[] {256});
    return new Launch(kernel, range, List.of(a, buffersAreOne ? a : b), 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[g] += b[g + 1];",
        "t[l] = g; if (l == 0) a[g] = t[0];",
        "t[l] = g; a[g] = t[l + 32];",
        "for (int i = 0; i < 8; i++) a[8 * g + i] += b[i];",
        "for (int i = 0; i < 8; i++) a[1024 * i + g] = b[i];",
        "for (int i = g; i < 9000; i += get_global_size(0)) a[i] *= 2;",
        "for (int i = 0; i < 8; i++) a[b[g + i]] = i;",
        "for (int i = 0; i < 8; i++) atomic_inc(a + b[g + i]);",
        "b[g] = atomic_inc(a);",
        "atomic_inc(a); atomic_sub(a, g);",
        "int old; do old = *a; while (atomic_cmpxchg(a, old, old * g) != old);",
        "t[l] = g;" + BARRIER + "a[g] = t[255 - l];",
        "t[l] = g;" + BARRIER + "if (l == 0) for (int i = 1; i < 256; i++) t[0] += t[i];",
        "for (int s = 128; s > 0; s /= 2) {" + BARRIER + "if (l < s) t[l] += t[l + s]; }",
        "for (uint s = get_local_size(0) / 2; s; s >>= 1) { if (l < s) t[l] += t[l + s];"
            + BARRIER
            + "}"
      })
  void lanesThatCannotTellNeedNoJoins(String body) {
    assertThat(getsJoins(body, false)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t[l] = g; a[g] = t[l + 1];",
        "a[g] = a[g - 1];",
        "t[l] = g; if (l == 0) a[g] = t[1];",
        "t[l] = g; a[g] = t[l + 31];",
        "t[l] = 0; if (l == 0) t[5] = 1;",
        "for (int s = 16; s > 0; s /= 2) t[l] += t[l + s];",
        "atomic_inc(a); b[g] = *a;",
        "atomic_max(a, g); b[g] = atomic_or(a, 0);",
        "a[g] = 0; a[b[g]] = 1;",
        "for (int i = 0; i < 3; i++) a[g + i] = i;",
        "while (atomic_xchg(a, 1));"
      })
  void lanesThatCanTellGetJoins(String body) {
    assertThat(getsJoins(body, false)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b[g] = atomic_inc(a); b[1024 + g] = atomic_inc(a);",
        "for (int i = 0; i < 2; i++) b[1024 * i + g] = atomic_inc(a);",
        "b[g] = atomic_xchg(a, l + 1); b[1024 + g] = atomic_xchg(a, l + 33);"
      })
  void allLanesDrawATicketBeforeAnyDrawsItsSecond(String body) {
    for (Settings.Tier tier : List.of(Settings.Tier.INTERPRETER, Settings.Tier.JVM)) {
      Launch launch = launch(body, false);
      new PlainRun(launch, new Settings(Set.of(), tier), _ -> {}).run();
      Buffer b = ((Argument.Memory) launch.arguments().getLast()).buffer();
      int[] tickets = b.segment().toArray(ValueLayout.JAVA_INT);
      for (int lane = 0; lane < 32; lane++) {
        assertThat(tickets[lane]).isEqualTo(lane);
        assertThat(tickets[1024 + lane]).isGreaterThanOrEqualTo(32);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t[l] += t[l + 1];|1",
        "t[l + 1] += t[l];|2",
        "int v = t[l + 1]; if (g & 1) t[l] = v;|2"
      })
  void aWriteNeedsNoJoinStraightAfterAReadFromLaterLanes(String update, long joins) {
    assertThat(meetings("t[l] = g;" + update)).isEqualTo(joins);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t[l] += t[l - s];|2",
        "{ int v = t[l - s]; t[l] += v; }|2",
        "t[l] += t[l - s]; else g++;|2",
        "t[l] += g & 1 ? t[l - s] : g & 2 ? t[l - 1] : 0;|2",
        "{ if (g & 1) continue; t[l] += t[l - s]; }|2",
        "for (int i = 0; i < g; i++) t[l] += t[l - s];|3"
      })
  void allLanesComeToTheJoinsInAnIfSoItsLoopNeedsNoneAtItsEnd(String update, long joins) {
    assertThat(meetings("t[l] = g; for (int s = 1; s < 32; s *= 2) if (l % 32 >= s) " + update))
        .isEqualTo(joins);
  }

  @Test
  void aTestBeforeAJoinStillKeepsGroupsApart() {
    String body = "t[l] = g; if (l < 32) { t[l] += t[l ^ 1]; a[get_group_id(0) * 32 + l] = t[l]; }";
    Settings settings = new Settings(Set.of(), Settings.Tier.AUTO);
    try (BoundLaunch bound = new BoundLaunch(Lockstep.arrange(launch(body, false)), settings)) {
      assertThat(Sharing.of(bound, List.of()).isHarmless()).isTrue();
    }
  }

  private static long meetings(String body) {
    return Lockstep.arrange(launch(body, false)).kernel().function().code().stream()
        .filter(Instruction.Barrier.class::isInstance)
        .count();
  }

  @Test
  void oneBufferInTwoArgumentsCounts() {
    assertThat(getsJoins("a[g] = b[g - 1];", false)).isFalse();
    assertThat(getsJoins("a[g] = b[g - 1];", true)).isTrue();
  }
}
