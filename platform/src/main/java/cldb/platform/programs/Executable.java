package cldb.platform.programs;

import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.engine.memory.AllocationIds;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.types.AddressSpace;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.profile.MixedBuild;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Kernels that can run: on the engine, or on a real device and, when asked, on the engine too. */
public final class Executable implements BuiltProgram {
  /** A launch has its own kernel object, so that the host can set arguments while it runs. */
  private record DeviceKernels(DeviceKernel forQueries, DeviceKernel forLaunches) {}

  final boolean needsUniformGroupsOnDevice;
  private final AllocationIds ids;
  private final String id;
  private final String options;
  private final List<CompileRequest> inputs;
  private final boolean mayPrint;
  private final @Nullable RealDevice device;
  private final @Nullable DeviceProgram onDevice;
  private final Map<String, DeviceKernels> deviceKernels = new HashMap<>();
  private volatile @Nullable Compilation compilation;
  private @Nullable Program program;

  Executable(
      AllocationIds ids,
      String id,
      String options,
      List<CompileRequest> inputs,
      @Nullable Compilation compilation,
      @Nullable RealDevice device,
      @Nullable DeviceProgram onDevice,
      boolean needsUniformGroupsOnDevice) {
    this.ids = ids;
    this.id = id;
    this.options = options;
    this.inputs = inputs;
    this.mayPrint =
        device == null
            || PrintGuess.mayPrint(
                inputs.stream()
                    .flatMap(input -> Stream.of(input.source().text(), input.options()))
                    .collect(Collectors.joining("\n")));
    this.compilation = compilation;
    this.device = device;
    this.onDevice = onDevice;
    this.needsUniformGroupsOnDevice = needsUniformGroupsOnDevice;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String options() {
    return options;
  }

  @Override
  public List<CompileRequest> inputs() {
    return inputs;
  }

  @Override
  public synchronized Compilation compilation() {
    if (compilation == null) {
      compilation =
          device == null ? Program.compiler().link(inputs) : MixedBuild.link(device, inputs);
    }
    return compilation;
  }

  @Override
  public synchronized Optional<Program> onEngine() {
    if (program == null) {
      program = compilation().unit().map(unit -> new Program(unit, ids)).orElse(null);
    }
    return Optional.ofNullable(program);
  }

  boolean isCompiled() {
    return compilation != null;
  }

  /** The names of its kernels. */
  public List<String> kernelNames() {
    return onDevice != null
        ? onDevice.kernelNames()
        : onEngine().orElseThrow().kernels().stream().map(Kernel::name).toList();
  }

  /** The bytes of its program-scope variables in the global address space. */
  public long globalVariableSize() {
    return onEngine().stream()
        .flatMap(built -> built.unit().variables().stream())
        .filter(variable -> variable.space() == AddressSpace.GLOBAL)
        .mapToLong(variable -> variable.type().size())
        .sum();
  }

  /** The signature of one of its {@link #kernelNames}. */
  public Signature signature(String name) {
    return onDevice == null
        ? new EngineSignature(engineKernel(name).orElseThrow())
        : new DeviceSignature(name, deviceKernels(name).forQueries, this);
  }

  /** The engine's form of a kernel; empty when only the real device could compile it. */
  public Optional<Kernel> engineKernel(String name) {
    return onEngine().flatMap(built -> built.kernel(name));
  }

  /** Whether its kernels may call {@code printf}, as far as can be told without compiling. */
  public boolean mayPrint() {
    return mayPrint;
  }

  /** The real device's form of a kernel, for one launch at a time. */
  public DeviceKernel deviceKernel(String name) {
    return deviceKernels(name).forLaunches;
  }

  private DeviceKernels deviceKernels(String name) {
    DeviceProgram built = Objects.requireNonNull(onDevice, "there is no real device");
    synchronized (deviceKernels) {
      return deviceKernels.computeIfAbsent(
          name, _ -> new DeviceKernels(built.kernel(name), built.kernel(name)));
    }
  }

  private synchronized void releaseIds() {
    if (program != null) {
      program.releaseIds();
    }
  }

  /** Frees what the run and the real device hold of it. */
  public void close() {
    releaseIds();
    synchronized (deviceKernels) {
      for (DeviceKernels kernels : deviceKernels.values()) {
        kernels.forQueries.close();
        kernels.forLaunches.close();
      }
    }
    if (onDevice != null) {
      onDevice.close();
    }
  }
}
