package cldb.platform.recording;

import cldb.engine.Argument;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.executor.Region;
import cldb.platform.log.Area;
import cldb.platform.log.EngineMemory;
import cldb.platform.log.HostArea;
import cldb.platform.log.LaunchRange;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Plays a host and its device for a log, over buffers of one size. */
final class MadeUpRun {
  private static final String SOURCE =
      """
      kernel void mix(global int *to, global const int *from, int by) {
        to[get_global_id(0)] += from[0] * 3 + by;
      }\
      """;

  private record Built(Compilation compilation, Optional<Program> onEngine)
      implements BuiltProgram {
    @Override
    public String id() {
      return "program#1";
    }

    @Override
    public String options() {
      return "";
    }

    @Override
    public List<CompileRequest> inputs() {
      return compilation.inputs();
    }
  }

  final RunLog log = new RunLog();
  final List<LoggedMemory> memories = new ArrayList<>();

  private final int size;
  private final BuiltProgram program;
  private long calls;
  private long launches;

  MadeUpRun(int size) {
    this.size = size;
    var request = new CompileRequest(SourceFile.of("mix.cl", SOURCE), "", Path.of("/nowhere"));
    Compilation compilation = Program.compiler().link(List.of(request));
    program = new Built(compilation, compilation.unit().map(Program::new));
  }

  private Origin origin(String call) {
    var frame =
        new HostFrame("main", "host", "/src/h\u00f4te.c", call.length(), HostFrame.Owner.PROGRAM);
    calls += 2;
    return new Origin(
        call,
        calls,
        new Origin.Queued("queue#1", true, List.of(calls - 2), false),
        HostStack.of(List.of(frame)));
  }

  LoggedMemory create() {
    var memory = new EngineMemory("buffer#" + (calls + 1), Buffer.collected(size));
    memories.add(memory);
    log.note(origin("clCreateBuffer"), new LoggedCommand.Create(memory));
    return memory;
  }

  /** The host changes only the first byte of what it has mapped. */
  void write(Area to, LoggedCommand.Cause cause, Random random) {
    Region region = to.region();
    var write = new LoggedCommand.Write(to, new HostArea(0x1000, region.packedAt(0)), cause);
    log.run(
        origin("clEnqueueWriteBuffer"),
        write,
        () ->
            region.forEachRun(
                region,
                (at, _, length) -> {
                  byte[] bytes = new byte[write.isWholesale() ? 1 : (int) length];
                  random.nextBytes(bytes);
                  bytes(to.memory()).asSlice(at).copyFrom(MemorySegment.ofArray(bytes));
                }));
  }

  /** A device gives another first element than the engine. */
  void launch(LoggedMemory to, LoggedMemory from, int items, LoggedCommand.Side side) {
    launches++;
    var launch =
        new LoggedCommand.Launch(
            launches,
            launches,
            program,
            "mix",
            new LaunchRange(new long[1], new long[] {items}, null),
            List.of(
                new LoggedArgument.Memory(to, 0, size, 0, null, Access.READ_WRITE, true),
                new LoggedArgument.Memory(from, size - 4, 4, 0, null, Access.READ_ONLY, false),
                new LoggedArgument.Plain(new Argument.Value(new byte[] {1, 0, 0, 0}))),
            List.of(),
            side);
    log.run(
        origin("clEnqueueNDRangeKernel"),
        launch,
        () -> {
          var kernel = program.onEngine().orElseThrow().kernel("mix").orElseThrow();
          run(launch.over(kernel, LoggedMemory::onEngine));
          if (side == LoggedCommand.Side.DEVICE) {
            bytes(to).set(ValueLayout.JAVA_INT, 0, (int) -launches);
          }
        });
  }

  static void run(cldb.engine.Launch launch) {
    new PlainRun(launch, new Settings(Set.of(), Settings.Tier.INTERPRETER), _ -> {}).run();
  }

  void anyCommand(Random random) {
    if (memories.size() < 2) {
      create();
      return;
    }
    Collections.shuffle(memories, random);
    var box =
        new Region(random.nextInt(8), random.nextInt(2), 0, 8, 1 + random.nextInt(3), 2, 16, 80);
    var to = new Area(memories.getFirst(), random.nextBoolean() ? box : box.packedAt(12));
    var from = new Area(memories.getLast(), box.shifted(4));
    switch (random.nextInt(8)) {
      case 0 -> write(to, LoggedCommand.Cause.TRANSFER, random);
      case 1 -> write(to, LoggedCommand.Cause.MAP, random);
      case 2 -> {
        byte[] pattern = {(byte) random.nextInt(), 7};
        log.run(
            origin("clEnqueueFillBuffer"),
            new LoggedCommand.Fill(to, pattern),
            () -> LoggedCommand.Fill.repeat(pattern, to.region(), bytes(to.memory())));
      }
      case 3 ->
          log.run(
              origin("clEnqueueCopyBufferRect"),
              new LoggedCommand.Copy(from, to),
              () ->
                  from.region()
                      .forEachRun(
                          to.region(),
                          (at, there, length) ->
                              MemorySegment.copy(
                                  bytes(from.memory()), at, bytes(to.memory()), there, length)));
      case 4 -> launch(to.memory(), from.memory(), 8, LoggedCommand.Side.ENGINE);
      case 5 -> launch(to.memory(), from.memory(), 8, LoggedCommand.Side.DEVICE);
      case 6 -> create();
      default -> log.note(Origin.LAST_RELEASE, new LoggedCommand.Release(memories.removeLast()));
    }
  }

  static MemorySegment bytes(LoggedMemory memory) {
    return memory.onEngine().segment();
  }
}
