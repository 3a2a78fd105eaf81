package cldb.platform.runner;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.device.DeviceRun;
import cldb.platform.executor.RealDevice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.profile.MixedBuild;
import cldb.platform.programs.BuiltProgram;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The program of a launch file. */
public final class LoneProgram implements BuiltProgram {
  private final List<CompileRequest> inputs;
  private final Compilation compilation;
  private final Optional<Program> signatures;

  /**
   * Compiles it.
   *
   * @param device is asked for the kernel's signature if cldb's compiler refuses the program
   * @param isMixed whether the engine may run it in place of the device, and so plays that
   * @param notes hears why the device could not help
   */
  public LoneProgram(
      LaunchConfig config,
      String moreOptions,
      ProfileChoice choice,
      @Nullable RealDevice device,
      boolean isMixed,
      Consumer<String> notes) {
    inputs = config.sources(moreOptions).stream().map(input -> input.under(choice)).toList();
    compilation =
        isMixed && device != null
            ? MixedBuild.link(device, inputs)
            : Program.compiler().link(inputs);
    signatures =
        (compilation.unit().isPresent() || device == null
                ? compilation.unit()
                : DeviceRun.signatures(device, inputs, config.kernelName(), notes))
            .map(config::program);
  }

  /** What a launch file can be bound to; empty if neither side compiles the program. */
  public Optional<Program> signatures() {
    return signatures;
  }

  /** Whether the device compiles it, and cldb does not. */
  public boolean isOnlyOnDevice() {
    return signatures.isPresent() && compilation.unit().isEmpty();
  }

  /** There is no next launch to keep them for. */
  @Override
  public boolean keepsVariables() {
    return false;
  }

  @Override
  public String id() {
    return "this kernel";
  }

  @Override
  public String options() {
    return inputs.getFirst().options();
  }

  @Override
  public Optional<Program> onEngine() {
    return isOnlyOnDevice() ? Optional.empty() : signatures;
  }

  @Override
  public List<CompileRequest> inputs() {
    return inputs;
  }

  @Override
  public Compilation compilation() {
    return compilation;
  }
}
