package cldb.engine.replay;

import static cldb.engine.replay.ExecutionTest.RELAY;
import static cldb.engine.replay.ExecutionTest.only;
import static cldb.engine.replay.ExecutionTest.stopAt;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ResourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Debugging goes on after what goes wrong in the middle of a move. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryTest {
  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";
  private static final int PAGE = 4096;

  @Test
  void theInterpreterTakesOverWhenCompiledCodeFails() throws EvaluationException {
    int items = 20_000;
    Fixture reference = new Fixture(RELAY, items, 8);
    try (Execution run = reference.debug(Tier.INTERPRETER)) {
      run.forward(stopAt());
    }
    AtomicBoolean failed = new AtomicBoolean();
    // Compiled code asks this rule in the middle of a group, long after the interpreter's budget.
    LongPredicate rule =
        hit -> {
          if (hit == 3 * 19_004 && !failed.getAndSet(true)) {
            throw new NoSuchMethodError("a defect");
          }
          return hit == 3 * items;
        };
    Fixture kernel = new Fixture(RELAY, items, 8);
    try (Execution run = kernel.debug(Tier.AUTO)) {
      only(run.forward(stopAt(kernel.probe("turn", null, rule))));
      assertThat(kernel.value(run, "id == 19999 && turn == 2")).isEqualTo(1);
      assertThat(run.forward(stopAt())).isInstanceOf(Outcome.Exhausted.class);
    }
    assertThat(kernel.ints(0)).isEqualTo(reference.ints(0));
    assertThat(kernel.printed).hasToString(reference.printed.toString());
    assertThat(kernel.notices)
        .singleElement()
        .asString()
        .contains("internal error while running kernel 'relay'", "interpreter takes over");
  }

  /** With a breakpoint armed and without, since the groups then run in different ways. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMoveForWhichTheDiskHasNoRoomStaysAndCanBeMadeLater(boolean armed, @TempDir Path scratch)
      throws IOException, EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          size_t id = get_global_id(0);
          if (id % 30000 == 0) printf("%zu ", id);
          out[id * 1024] += 1; // @store
        }
        """;
    int pages = 70_000;
    Fixture kernel = new Fixture(source, pages, 100);
    Path disk = scratch.resolve("disk");
    String usual = System.setProperty(TEMPORARY_FOLDER, disk.toString());
    try (Buffer buffer = Buffer.allocate((long) pages * PAGE);
        Execution run = new Execution(over(buffer, kernel.launch), Settings.defaults(), kernel)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 20050", null))));
      Moment stop = run.now();
      Search onward = armed ? stopAt(kernel.probe("store", "id == 1", null)) : stopAt();
      assertThatThrownBy(() -> run.forward(onward))
          .isInstanceOf(ResourceException.class)
          .hasMessageContainingAll("history", disk.toString(), "make room");
      assertThat(run.now()).isEqualTo(stop);
      assertThat(kernel.value(run, "id")).isEqualTo(20_050);
      assertThat(sumOfPages(buffer)).isEqualTo(20_050);

      Files.createDirectory(disk);
      assertThat(run.forward(onward)).isInstanceOf(Outcome.Exhausted.class);
      assertThat(sumOfPages(buffer)).isEqualTo(pages);
      run.goTo(Moment.START);
      assertThat(sumOfPages(buffer)).isZero();
    } finally {
      System.setProperty(TEMPORARY_FOLDER, usual);
    }
    assertThat(kernel.printed).hasToString("0 30000 60000 ");
    assertThat(disk).isEmptyDirectory();
  }

  private static Launch over(Buffer buffer, Launch launch) {
    return new Launch(
        launch.kernel(),
        launch.range(),
        List.of(new Argument.Memory(buffer, Access.READ_WRITE)),
        1);
  }

  private static long sumOfPages(Buffer buffer) {
    return LongStream.range(0, buffer.size() / PAGE)
        .map(page -> buffer.segment().get(JAVA_INT, page * PAGE))
        .sum();
  }

  @Test
  void aLongWayToAKnownMomentCanBeInterrupted() throws EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          for (ulong turn = 0; get_global_id(0) == 2 && turn < 1L << 50; turn++)
            out[2]++;
        }
        """;
    Fixture kernel = new Fixture(source, 4, 1);
    try (Execution run = kernel.debug(Tier.AUTO)) {
      run.interrupt();
      assertThat(run.tryGoTo(Moment.startOf(3))).isFalse();
      assertThat(run.clearInterrupt()).isFalse();
      assertThat(kernel.value(run, "get_global_id(0)")).isLessThan(3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWayThatNoInterruptEndsCanBeAbandoned(Tier tier) {
    String source = "kernel void k(global int *out) { printf(\"go\"); for (;;) out[0]++; }";
    var begun = new CompletableFuture<byte[]>();
    Settings settings = new Settings(CheckKind.defaults(), tier);
    try (Execution run =
        new Execution(new Fixture(source, 4, 1).launch, settings, begun::complete)) {
      var _ = begun.thenRun(run::abandon);
      assertThatThrownBy(() -> run.goTo(Moment.startOf(3)))
          .isInstanceOf(CancellationException.class);
    }
  }

  @Test
  void callsThatDoubleWithNoLoopCanBeInterrupted() {
    var source = new StringBuilder("int f0(int x) { return x * x + 1; }\n");
    for (int level = 1; level <= 60; level++) {
      source.append("int f%d(int x) { return f%d(f%<d(x)); }\n".formatted(level, level - 1));
    }
    source.append("kernel void k(global int *out) { printf(\"go\"); *out = f60(*out); }");
    var begun = new CompletableFuture<byte[]>();
    Settings settings = new Settings(CheckKind.defaults(), Tier.JVM);
    try (Execution run =
        new Execution(new Fixture(source.toString(), 1, 1).launch, settings, begun::complete)) {
      var _ = begun.thenRun(run::interrupt);
      assertThat(run.forward(stopAt())).isInstanceOf(Outcome.Interrupted.class);
    }
  }
}
