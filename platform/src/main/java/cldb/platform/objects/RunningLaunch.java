package cldb.platform.objects;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.SvmAllocation;
import cldb.frontend.types.Type;
import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.log.LaunchRange;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.Origin;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.HostProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Brings a launch's memory to the side on which it runs, and back to the host if it lives there.
 */
final class RunningLaunch implements PendingLaunch {
  /** A launch on a real device cannot be cancelled, and may never end. */
  private static final Duration DEVICE_PATIENCE = Duration.ofSeconds(1);

  final HostProcess host;

  private final long number;
  private final long nth;
  private final Origin origin;
  private final RunLog log;
  private final ClKernel kernel;
  private final List<KernelArgument> arguments;
  private final List<ClMemory> svm;
  private final LaunchRange range;
  private final boolean staysOnDevice;

  /** Whether it is known to print nothing on the real device. */
  private final boolean isSilent;

  private final Transfers transfers;
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

  volatile boolean ranOnEngine;

  RunningLaunch(
      long number,
      long nth,
      HostProcess host,
      RunLog log,
      Origin origin,
      Launches.Request request,
      boolean isSilent) {
    this.number = number;
    this.host = host;
    this.kernel = request.kernel();
    this.arguments = request.arguments();
    this.svm = request.svm();
    this.range = request.range();
    this.staysOnDevice = request.staysOnDevice();
    this.isSilent = isSilent;
    this.nth = nth;
    this.origin = origin;
    this.log = log;
    this.transfers = new Transfers(host, log, origin);
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public long nth() {
    return nth;
  }

  @Override
  public String kernelName() {
    return kernel.signature().name();
  }

  @Override
  public BuiltProgram program() {
    return kernel.executable;
  }

  @Override
  public Optional<Kernel> kernel() {
    return kernel.executable.engineKernel(kernelName());
  }

  @Override
  public Launch inspect() {
    takeFromHost();
    return forEngine(false);
  }

  @Override
  public void runOnEngine(Consumer<Launch> runner) {
    ranOnEngine = true;
    runLogged(LoggedCommand.Side.ENGINE, () -> runner.accept(forEngine(true)));
  }

  @Override
  public void runOnDevice() {
    runLogged(LoggedCommand.Side.DEVICE, this::launchOnDevice);
  }

  private void runLogged(LoggedCommand.Side side, Runnable work) {
    takeFromHost();
    List<LoggedArgument> logged = new ArrayList<>(arguments.size());
    for (int i = 0; i < arguments.size(); i++) {
      logged.add(loggedArgument(i, side));
    }
    Map<Integer, WriteBack> backed = new TreeMap<>();
    Map<ClMemory, WriteBack> fineGrained = new LinkedHashMap<>();
    List<LoggedArgument.Memory> shared = new ArrayList<>(svm.size());
    try {
      for (ClMemory memory : svm) {
        shared.add(LoggedArgument.Memory.ofSvm(memory.storage, memory.access()));
        if (memory.backing() != null) {
          fineGrained.put(memory, transfers.beforeLaunch(memory));
        }
      }
      for (int i = 0; i < arguments.size(); i++) {
        if (arguments.get(i) instanceof KernelArgument.Memory(ClMemory memory)
            && memory.backing() != null
            && writes(i)) {
          backed.put(i, transfers.beforeLaunch(memory));
        }
      }
      log.run(
          origin,
          new LoggedCommand.Launch(
              number, nth, program(), kernelName(), range, logged, shared, side),
          work);

      backed.forEach(this::giveToHost);
      fineGrained.forEach(transfers::afterLaunch);
    } finally {
      fineGrained.values().forEach(WriteBack::close);
      backed.values().forEach(WriteBack::close);
    }
  }

  private void launchOnDevice() {
    DeviceKernel onDevice = kernel.executable.deviceKernel(kernelName());
    List<DeviceArgument> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(deviceArgument(i));
    }
    if (!isSilent) {
      onDevice.launch(converted, range.offset(), range.global(), range.local());
      return;
    }
    DeviceQueue queue = Objects.requireNonNull(kernel.context().deviceQueue);
    onDevice.start(converted, range.offset(), range.global(), range.local());
    queue.noteStart(kernelName());
    if (!staysOnDevice) {
      queue.await();
    }
  }

  @Override
  public void print(byte[] text) {
    host.print(text);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // nobody is left to hear of a failure
  public void onCancel(Runnable cancel) {
    cancelled.thenRun(cancel);
  }

  void finish() {
    finished.complete(true);
  }

  /** Waits a moment for the listener, so that what the launch has found so far is reported. */
  @Override
  public void cancel() {
    cancelled.complete(true);
    Duration patience = ranOnEngine ? Launches.ENGINE_PATIENCE : DEVICE_PATIENCE;
    finished.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private Launch forEngine(boolean runs) {
    Kernel compiled = kernel().orElseThrow();
    List<Argument> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(engineArgument(i, runs));
    }
    List<SvmAllocation> shared = new ArrayList<>(svm.size());
    for (ClMemory memory : svm) {
      shared.add(
          new SvmAllocation(
              memory.toString(),
              memory.svmAddress(),
              memory.storage.forEngine(runs),
              memory.access()));
    }
    return new Launch(compiled, range.forEngine(), converted, shared, number, nth);
  }

  private Argument engineArgument(int index, boolean runs) {
    if (arguments.get(index) instanceof KernelArgument.Memory(ClMemory memory)) {
      Buffer bytes = memory.forEngine(runs && writes(index));
      ImageLayout image = memory.image();
      return image == null
          ? new Argument.Memory(bytes, memory.access())
          : new Argument.ImageMemory(image.pixels().over(bytes), memory.access());
    }
    return ((LoggedArgument.Plain) loggedArgument(index, LoggedCommand.Side.ENGINE)).argument();
  }

  private LoggedArgument loggedArgument(int index, LoggedCommand.Side side) {
    return switch (arguments.get(index)) {
      case KernelArgument.Value value ->
          new LoggedArgument.Plain(new Argument.Value(fitted(index, value.bytes())));
      case KernelArgument.NullPointer _ -> new LoggedArgument.Plain(new Argument.NullPointer());
      case KernelArgument.SvmPointer pointer ->
          new LoggedArgument.Plain(new Argument.SvmPointer(pointer.address()));
      case KernelArgument.Local local ->
          new LoggedArgument.Plain(new Argument.LocalMemory(local.size()));
      case KernelArgument.Sampling(ClSampler sampler) ->
          new LoggedArgument.Plain(new Argument.Value(Bytes.longs(sampler.sampler().bits())));
      case KernelArgument.Memory(ClMemory memory) -> {
        ImageLayout image = memory.image();
        yield new LoggedArgument.Memory(
            memory.storage,
            memory.offsetInStorage,
            memory.size(),
            side == LoggedCommand.Side.ENGINE ? memory.forEngine(false).id() : 0,
            image == null ? null : image.pixels(),
            memory.access(),
            writes(index));
      }
    };
  }

  /** A device may have taken a value of the wrong size. */
  private byte[] fitted(int index, byte[] value) {
    Type type = kernel.signature().typeIfCompiled(index);
    return type == null || type.size() == value.length
        ? value
        : Arrays.copyOf(value, (int) type.size());
  }

  private DeviceArgument deviceArgument(int index) {
    return switch (arguments.get(index)) {
      case KernelArgument.Value value -> new DeviceArgument.Value(value.bytes());
      case KernelArgument.NullPointer _ -> new DeviceArgument.Memory(null);
      case KernelArgument.SvmPointer _ -> throw new IllegalStateException("a device has no SVM");
      case KernelArgument.Local local -> new DeviceArgument.Local(local.size());
      case KernelArgument.Sampling(ClSampler sampler) ->
          new DeviceArgument.Sampler(
              sampler.sampler().normalized(), sampler.addressingMode(), sampler.filterMode());
      case KernelArgument.Memory(ClMemory memory) ->
          new DeviceArgument.Memory(memory.forDevice(writes(index)));
    };
  }

  /**
   * Hosts get away with casting a const away, and devices do not enforce {@code CL_MEM_READ_ONLY}.
   */
  private boolean writes(int index) {
    return kernel.signature().parameters().get(index).mayWrite();
  }

  private void takeFromHost() {
    for (ClMemory memory : svm) {
      transfers.takeFromBacking(memory, memory.whole());
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof KernelArgument.Memory(ClMemory memory)) {
        try {
          transfers.takeFromBacking(memory, memory.whole());
        } catch (BadPointerException e) {
          throw badBacking(i, memory, e);
        }
      }
    }
  }

  private void giveToHost(int index, WriteBack changes) {
    ClMemory memory = ((KernelArgument.Memory) arguments.get(index)).memory();
    try {
      transfers.afterLaunch(memory, changes);
    } catch (BadPointerException e) {
      throw badBacking(index, memory, e);
    }
  }

  private ClException badBacking(int index, ClMemory memory, BadPointerException cause) {
    return ErrorCode.INVALID_HOST_PTR.because(
        kernel.spell(index)
            + " is "
            + memory
            + " with CL_MEM_USE_HOST_PTR, but "
            + cause.getMessage());
  }
}
