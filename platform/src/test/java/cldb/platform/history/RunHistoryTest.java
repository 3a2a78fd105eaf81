package cldb.platform.history;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Settings;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Search;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.executor.Region;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.TestLaunches;
import cldb.platform.log.Area;
import cldb.platform.log.EngineMemory;
import cldb.platform.log.HostArea;
import cldb.platform.log.LaunchRange;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.runner.LoneProgram;
import cldb.platform.stack.HostStack;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random runs under small budgets, against a model that keeps every state and every writer. */
class RunHistoryTest {
  /** A memory has two and a half blocks. */
  private static final int CELLS = 40_000;

  /** All commands work near the ends of blocks, so that they often meet. */
  private static final int[] SPOTS = {0, 16_370, 32_760, CELLS - 40};

  /** A memory after some command: its values, and the number of the call that made each. */
  private record State(int[] values, int[] writers) {}

  @TempDir Path folder;
  private final RunLog log = new RunLog();
  private final List<LoggedMemory> memories = new ArrayList<>();
  private final Map<LoggedMemory, State> model = new HashMap<>();
  private final List<Map<LoggedMemory, State>> beforeCall = new ArrayList<>();
  private RunHistory history;
  private Random random;
  private LoneProgram program;
  private long launches;

  @BeforeEach
  void compile() {
    String source =
        """
        kernel void k(global int *to, global int *from, int add) {
          int id = get_global_id(0);
          if (id % 3 != 0) to[id] = from[id] + add;
        }
        """;
    program =
        new LoneProgram(
            LaunchFile.read(new TestLaunches(folder).file(source, "")),
            "",
            ProfileChoice.NONE,
            null,
            false,
            _ -> {});
  }

  @ParameterizedTest
  @CsvSource({
    "1, 256000, 0, 100000, 1000, false",
    "2, 256000, 0, 100000, 0, false",
    "3, 200, 256000, 100000, 0, false",
    "4, 256000, 0, 60, 0, true",
    "5, 256000, 0, 60, 1000, true",
    "6, 500, 2000, 100000, 0, true",
    "7, 500, 2000, 100000, 1, true"
  })
  void everyPastMomentAndEveryWriterAgreesWithTheModel(
      long seed, long memoryKib, long diskKib, int commands, int ratio, boolean drops) {
    begin(seed, new Budget(memoryKib << 10, diskKib << 10, commands, ratio));
    int checked = 0;
    for (int round = 0; round < 6; round++) {
      for (int i = 0; i < 40; i++) {
        randomCommand();
      }
      checked += checkThePast();
      model.forEach(
          (memory, state) -> assertArrayEquals(state.values(), values(memory.onEngine())));
    }
    assertThat(checked).isGreaterThan(50);
    assertEquals(drops, history.limit().isPresent());
    assertThat(history.steps().size()).isLessThanOrEqualTo(commands + 2);
    history.close();
  }

  @Test
  void whatCannotBeKeptEndsTheHistoryAndNotTheRun() {
    begin(8, new Budget(100 << 10, 0, 1000, 0));
    write(memories.getFirst(), 0, CELLS, LoggedCommand.Cause.TRANSFER);
    assertThat(history.steps()).isEmpty();
    assertThat(history.limit().orElseThrow()).contains("it keeps at most 1000 commands");
    launch(memories.get(1), memories.getFirst(), 0, 20);
    model.forEach((memory, state) -> assertArrayEquals(state.values(), values(memory.onEngine())));
    history.close();
  }

  private void begin(long seed, Budget budget) {
    random = new Random(seed);
    history = new RunHistory(budget);
    log.listen(history);
    for (int i = 0; i < 3; i++) {
      memories.add(create());
    }
  }

  private int checkThePast() {
    List<HistoryStep> steps = history.finishedSteps();
    int checked = 0;
    try (Past past = history.visit()) {
      for (int i = 0; i < 12 && !steps.isEmpty(); i++, checked++) {
        HistoryStep step = steps.get(random.nextInt(steps.size()));
        Map<LoggedMemory, State> expected = beforeCall.get(call(step));
        past.goTo(step.position());
        expected.forEach(
            (memory, state) ->
                assertArrayEquals(
                    state.values(), values(past.buffer(memory)), "before " + step.entry()));
        expected.forEach(
            (memory, state) -> {
              int cell = spot() + random.nextInt(20);
              Optional<HistoryStep> found =
                  new WriterSearch(past, new MemoryRange(memory, 4L * cell, 4))
                      .findBefore(step.position());
              int writer = state.writers()[cell];
              assertEquals(
                  Optional.of(writer).filter(kept -> kept >= call(steps.getFirst())),
                  found.map(RunHistoryTest::call));
            });
      }
    }
    return checked;
  }

  private void randomCommand() {
    int index = random.nextInt(memories.size());
    LoggedMemory to = memories.get(index);
    LoggedMemory other = memories.get((index + 1) % memories.size());
    int start = spot();
    int count = 1 + random.nextInt(20);
    switch (random.nextInt(12)) {
      case 0 -> write(to, 0, CELLS, LoggedCommand.Cause.TRANSFER);
      case 1 -> write(to, start, count, LoggedCommand.Cause.TRANSFER);
      case 2 -> write(to, start, count, LoggedCommand.Cause.MAP);
      case 3 -> fill(to, start, count);
      case 4, 5 -> copy(to, start, other, spot(), count);
      case 6 -> {
        log.note(nextCall(), new LoggedCommand.Release(to));
        to.onEngine().close();
        model.remove(to);
        memories.set(index, create());
      }
      default -> launch(to, random.nextBoolean() ? to : other, start, count);
    }
  }

  private LoggedMemory create() {
    var memory = new EngineMemory("buffer", Buffer.allocate(4L * CELLS));
    Origin origin = nextCall();
    int[] writers = new int[CELLS];
    Arrays.fill(writers, (int) origin.number());
    model.put(memory, new State(new int[CELLS], writers));
    log.note(origin, new LoggedCommand.Create(memory));
    return memory;
  }

  /** A map brings all the bytes back, of which the host has changed some. */
  private void write(LoggedMemory to, int start, int count, LoggedCommand.Cause cause) {
    Origin origin = nextCall();
    State next = change(to);
    for (int cell = start; cell < start + count; cell++) {
      next.values()[cell] += 1 + random.nextInt(100);
      next.writers()[cell] = (int) origin.number();
    }
    Area area = cause == LoggedCommand.Cause.MAP ? area(to, 0, CELLS) : area(to, start, count);
    log.run(
        origin,
        new LoggedCommand.Write(area, new HostArea(0, area.region()), cause),
        () -> store(to));
  }

  private void fill(LoggedMemory to, int start, int count) {
    Origin origin = nextCall();
    State next = change(to);
    Arrays.fill(next.values(), start, start + count, 0x07070707);
    Arrays.fill(next.writers(), start, start + count, (int) origin.number());
    log.run(
        origin, new LoggedCommand.Fill(area(to, start, count), new byte[] {7}), () -> store(to));
  }

  private void copy(LoggedMemory to, int start, LoggedMemory from, int source, int count) {
    Origin origin = nextCall();
    State next = change(to);
    System.arraycopy(model.get(from).values(), source, next.values(), start, count);
    System.arraycopy(model.get(from).writers(), source, next.writers(), start, count);
    var copy = new LoggedCommand.Copy(area(from, source, count), area(to, start, count));
    log.run(origin, copy, () -> store(to));
  }

  /** Adding 0 stores what is there already, and that is a store too. */
  private void launch(LoggedMemory to, LoggedMemory from, int start, int count) {
    Origin origin = nextCall();
    int add = random.nextInt(2);
    int[] source = model.get(from).values();
    State next = change(to);
    for (int cell = start; cell < start + count; cell++) {
      if (cell % 3 != 0) {
        next.values()[cell] = source[cell] + add;
        next.writers()[cell] = (int) origin.number();
      }
    }
    var launch =
        new LoggedCommand.Launch(
            ++launches,
            launches,
            program,
            "k",
            new LaunchRange(new long[] {start}, new long[] {count}, null),
            List.of(
                argument(to),
                argument(from),
                new LoggedArgument.Plain(new Argument.Value(new byte[] {(byte) add, 0, 0, 0}))),
            List.of(),
            LoggedCommand.Side.ENGINE);
    Kernel kernel = program.onEngine().orElseThrow().kernels().getFirst();
    log.run(
        origin,
        launch,
        () -> {
          try (var execution =
              new Execution(
                  launch.over(kernel, LoggedMemory::onEngine), Settings.defaults(), _ -> {})) {
            execution.forward(new Search(_ -> false));
            history.noteFinished(execution, 1_000_000);
          }
        });
  }

  private Origin nextCall() {
    beforeCall.add(Map.copyOf(model));
    return new Origin("call", beforeCall.size() - 1, null, HostStack.NONE);
  }

  private State change(LoggedMemory memory) {
    return model.compute(
        memory, (_, old) -> new State(old.values().clone(), old.writers().clone()));
  }

  private void store(LoggedMemory memory) {
    memory.onEngine().segment().copyFrom(MemorySegment.ofArray(model.get(memory).values()));
  }

  private int spot() {
    return SPOTS[random.nextInt(SPOTS.length)] + random.nextInt(10);
  }

  private static LoggedArgument argument(LoggedMemory memory) {
    return new LoggedArgument.Memory(memory, 0, memory.size(), 0, null, Access.READ_WRITE, true);
  }

  private static Area area(LoggedMemory memory, int start, int count) {
    return new Area(memory, Region.linear(4L * start, 4L * count));
  }

  private static int[] values(Buffer buffer) {
    return buffer.segment().toArray(JAVA_INT);
  }

  private static int call(HistoryStep step) {
    return (int) step.entry().origin().number();
  }
}
