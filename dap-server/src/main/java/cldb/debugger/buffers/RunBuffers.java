package cldb.debugger.buffers;

import cldb.debugger.BufferContents;
import cldb.debugger.Buffers;
import cldb.debugger.DebugException;
import cldb.debugger.RunBuffer;
import cldb.debugger.StoppedLaunch;
import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.memory.Buffer;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.RunListener;
import cldb.platform.recording.RecordedProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a run's log, to know its memories by the names and types that kernels gave them. Those
 * that a host releases after a launch are kept until the next, since they may be its results.
 */
public final class RunBuffers implements Buffers, RunListener, AutoCloseable {
  /** What is kept must not take the room that the host has meant to make. */
  private static final long MOST_KEPT_BYTES = 512 << 20;

  /** One argument of one launch. */
  private record Use(LoggedCommand.Launch launch, int index) {
    LoggedArgument.Memory argument() {
      return launch.memoryAt(index).orElseThrow();
    }

    /** Empty if only a real device could compile the kernel. */
    Optional<Variable> parameter() {
      return launch
          .program()
          .onEngine()
          .flatMap(program -> program.kernel(launch.kernelName()))
          .map(Kernel::parameters)
          .map(parameters -> parameters.get(index));
    }

    Type element() {
      return parameter().map(Variable::type).orElse(null) instanceof PointerType pointer
          ? pointer.pointee()
          : ScalarType.UCHAR;
    }

    Optional<String> name() {
      return parameter().map(it -> launch.kernelName() + "." + it.name());
    }

    boolean isCalled(String name) {
      return parameter()
          .map(Variable::name)
          .filter(own -> name.equals(own) || name.equals(launch.kernelName() + "." + own))
          .isPresent();
    }
  }

  private record Slot(String kernel, int index) {}

  /** Each memory that can be read, with its latest use. */
  private final Map<LoggedMemory, @Nullable Use> memories = new LinkedHashMap<>();

  /** What each parameter was given last, the latest at the end. */
  private final SequencedMap<Slot, Use> parameters = new LinkedHashMap<>();

  private final Map<LoggedMemory, Buffer> kept = new HashMap<>();
  private Function<LoggedMemory, Buffer> contents = LoggedMemory::onEngine;
  private long keptBytes;
  private boolean deviceIsBusy;
  private boolean closed;

  /**
   * The buffers of a past moment, from the commands up to it and the bytes that show it. One that
   * no kernel had been given by then goes by its first use among the later commands.
   */
  public static Buffers between(
      List<Entry> entries, List<Entry> later, Function<LoggedMemory, Buffer> shown) {
    var past = new RunBuffers();
    past.close();
    entries.forEach(past::starting);
    later.forEach(past::foresee);
    past.deviceIsBusy = false;
    past.contents = shown;
    return past;
  }

  @Override
  public synchronized void starting(Entry entry) {
    switch (entry.command()) {
      case LoggedCommand.Create(LoggedMemory memory) -> memories.put(memory, null);
      case LoggedCommand.Release(LoggedMemory memory) -> keepOrForget(memory);
      case LoggedCommand.Launch launch -> note(launch);
      default -> {}
    }
  }

  @Override
  public synchronized void ended(Entry entry, boolean completed) {
    if (entry.command() instanceof LoggedCommand.Launch) {
      deviceIsBusy = false;
      if (entry.origin().equals(Origin.LAUNCH_FILE)) {
        // A lone kernel's buffers end with its launch.
        List.copyOf(memories.keySet()).forEach(this::keepOrForget);
      }
    }
  }

  @Override
  public synchronized Optional<BufferContents> find(String name) {
    return memories.keySet().stream()
        .filter(memory -> memory.name().equals(name))
        .findFirst()
        .map(this::whole)
        .or(
            () ->
                parameters.sequencedValues().reversed().stream()
                    .filter(use -> use.isCalled(name))
                    .findFirst()
                    .map(this::contents));
  }

  @Override
  public synchronized List<String> names() {
    Stream<String> used =
        parameters.values().stream()
            .filter(use -> memories.containsKey(use.argument().memory()))
            .flatMap(use -> use.name().stream());
    return Stream.concat(used, memories.keySet().stream().map(LoggedMemory::name)).toList();
  }

  @Override
  public synchronized List<RunBuffer> all() {
    Map<LoggedMemory, List<String>> passedFor = new HashMap<>();
    for (Use use : parameters.values()) {
      use.name()
          .ifPresent(
              passedFor.computeIfAbsent(use.argument().memory(), _ -> new ArrayList<>())::add);
    }
    return memories.keySet().stream()
        .map(memory -> describe(memory, passedFor.getOrDefault(memory, List.of())))
        .toList();
  }

  private RunBuffer describe(LoggedMemory memory, List<String> passedFor) {
    Use use = memories.get(memory);
    LoggedArgument.Pixels pixels =
        use != null && use.argument().size() == memory.size() ? use.argument().pixels() : null;
    return new RunBuffer(
        memory,
        passedFor,
        use == null ? ScalarType.UCHAR : Elements.sized(use.element()),
        pixels == null ? null : StoppedLaunch.Picture.of(pixels),
        () -> read(memory));
  }

  @Override
  public synchronized void close() {
    closed = true;
    dropKept();
  }

  private void note(LoggedCommand.Launch launch) {
    dropKept();
    // In a recording's replay the engine stands in for the device.
    deviceIsBusy =
        launch.side() == LoggedCommand.Side.DEVICE
            && !(launch.program() instanceof RecordedProgram);
    for (int index = 0; index < launch.arguments().size(); index++) {
      LoggedArgument.Memory argument = launch.memoryAt(index).orElse(null);
      if (argument != null) {
        var use = new Use(launch, index);
        memories.put(argument.memory(), use);
        parameters.putLast(new Slot(launch.kernelName(), index), use);
      }
    }
  }

  private void foresee(Entry entry) {
    if (entry.command() instanceof LoggedCommand.Launch launch) {
      for (int index = 0; index < launch.arguments().size(); index++) {
        LoggedMemory memory =
            launch.memoryAt(index).map(LoggedArgument.Memory::memory).orElse(null);
        if (memory != null && memories.containsKey(memory)) {
          memories.putIfAbsent(memory, new Use(launch, index));
        }
      }
    }
  }

  private void keepOrForget(LoggedMemory memory) {
    if (closed
        || memories.get(memory) == null
        || !memory.isCurrentOnEngine()
        || keptBytes + memory.size() > MOST_KEPT_BYTES) {
      memories.remove(memory);
      return;
    }
    Buffer bytes = memory.onEngine();
    bytes.retain();
    kept.put(memory, bytes);
    keptBytes += memory.size();
  }

  private void dropKept() {
    kept.keySet().forEach(memories::remove);
    kept.values().forEach(Buffer::release);
    kept.clear();
    keptBytes = 0;
  }

  private BufferContents whole(LoggedMemory memory) {
    Use use = memories.get(memory);
    if (use != null && use.argument().pixels() != null && use.argument().size() == memory.size()) {
      return contents(use);
    }
    return BufferContents.ofRow(
        use == null ? ScalarType.UCHAR : use.element(), read(memory).segment());
  }

  private BufferContents contents(Use use) {
    return switch (use.argument().over(this::read)) {
      case Argument.ImageMemory image -> BufferContents.ofImage(image.image());
      case Argument.Memory row -> BufferContents.ofRow(use.element(), row.buffer().segment());
      default -> throw new IllegalStateException(use + " is no memory");
    };
  }

  private synchronized Buffer read(LoggedMemory memory) {
    if (!memories.containsKey(memory)) {
      throw new DebugException(memory.name() + " has been released");
    }
    if (deviceIsBusy) {
      throw new DebugException("buffers cannot be read while a launch runs on the device");
    }
    Buffer released = kept.get(memory);
    return released != null ? released : contents.apply(memory);
  }
}
