package cldb.platform.runner;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.SvmAllocation;
import cldb.platform.device.DeviceRun;
import cldb.platform.executor.RealDevice;
import cldb.platform.executor.Region;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.log.Area;
import cldb.platform.log.EngineMemory;
import cldb.platform.log.HostArea;
import cldb.platform.log.LaunchRange;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A lone kernel as a run of one launch, whose launch file has written its buffers. */
public final class LoneRun implements PendingLaunch {
  private final LoneProgram program;
  private final LoneLaunch lone;
  private final @Nullable RealDevice device;
  private final RunLog log;
  private final Consumer<byte[]> printf;
  private final Map<Buffer, LoggedMemory> memories = new HashMap<>();
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

  /** A launch that is bound to the program's signatures. The caller closes it. */
  public LoneRun(
      LoneProgram program,
      LoneLaunch lone,
      @Nullable RealDevice device,
      RunLog log,
      Consumer<byte[]> printf) {
    this.program = program;
    this.lone = lone;
    this.device = device;
    this.log = log;
    this.printf = printf;
  }

  @Override
  public long number() {
    return 1;
  }

  @Override
  public Origin origin() {
    return Origin.LAUNCH_FILE;
  }

  @Override
  public long nth() {
    return 1;
  }

  @Override
  public String kernelName() {
    return lone.launch().kernel().name();
  }

  @Override
  public BuiltProgram program() {
    return program;
  }

  @Override
  public Optional<Kernel> kernel() {
    return program.onEngine().map(_ -> lone.launch().kernel());
  }

  @Override
  public Launch inspect() {
    return lone.launch();
  }

  @Override
  public void runOnEngine(Consumer<Launch> runner) {
    runLogged(LoggedCommand.Side.ENGINE, () -> runner.accept(lone.launch()));
  }

  @Override
  public void runOnDevice() {
    Launch launch = lone.launchForDevice();
    runLogged(
        LoggedCommand.Side.DEVICE,
        () -> DeviceRun.run(Objects.requireNonNull(device), program.inputs(), launch));
  }

  @Override
  public void print(byte[] text) {
    printf.accept(text);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // nobody is left to hear of a failure
  public void onCancel(Runnable cancel) {
    cancelled.thenRun(cancel);
  }

  @Override
  public void cancel() {
    cancelled.complete(true);
  }

  private void runLogged(LoggedCommand.Side side, Runnable work) {
    Launch launch = lone.launch();
    List<LoggedArgument.Memory> svm = new ArrayList<>();
    for (SvmAllocation whole : launch.svm()) {
      svm.add(
          LoggedArgument.Memory.ofSvm(
              memoryOf(whole.name(), whole.buffer(), whole.address()), whole.access()));
    }
    List<LoggedArgument> arguments = new ArrayList<>();
    for (int i = 0; i < launch.arguments().size(); i++) {
      String name = launch.kernel().parameters().get(i).name();
      Argument argument = launch.arguments().get(i);
      arguments.add(
          switch (argument) {
            case Argument.Memory(Buffer buffer, Access access) ->
                logged(name, buffer, null, access);
            case Argument.ImageMemory(Image image, Access access) ->
                logged(name, image.pixels(), LoggedArgument.Pixels.of(image), access);
            default -> new LoggedArgument.Plain(argument);
          });
    }
    LaunchRange range = LaunchRange.of(launch.range());
    log.run(
        Origin.LAUNCH_FILE,
        new LoggedCommand.Launch(1, 1, program, kernelName(), range, arguments, svm, side),
        work);
  }

  private LoggedArgument logged(
      String name, Buffer buffer, LoggedArgument.@Nullable Pixels pixels, Access access) {
    return new LoggedArgument.Memory(
        memoryOf(name, buffer, 0),
        buffer.offsetInRoot(),
        buffer.size(),
        buffer.id(),
        pixels,
        access,
        true);
  }

  private LoggedMemory memoryOf(String name, Buffer buffer, long svmAddress) {
    LoggedMemory memory = memories.get(buffer.root());
    if (memory == null) {
      memory = new EngineMemory(name, buffer.root(), OptionalLong.empty(), svmAddress);
      memories.put(buffer.root(), memory);
      log.note(Origin.LAUNCH_FILE, new LoggedCommand.Create(memory));
      if (!buffer.isUnset()) {
        Region all = Region.linear(0, memory.size());
        log.note(
            Origin.LAUNCH_FILE,
            new LoggedCommand.Write(
                new Area(memory, all), new HostArea(0, all), LoggedCommand.Cause.CREATION));
      }
    }
    return memory;
  }
}
