package cldb.platform.launchfile;

import cldb.engine.Launch;
import cldb.platform.data.Elements;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A launch with no host, ready to run. It owns its buffers. */
public final class LoneLaunch implements FilledLaunch {
  /** The buffer or image of the parameter at this index. SVM allocations follow the parameters. */
  public record Memory(int parameter, String name, Elements elements) {}

  private final Launch launch;
  private final ArgumentBinding binding;
  private final Optional<Attribute> programVariables;

  LoneLaunch(Launch launch, ArgumentBinding binding, Optional<Attribute> programVariables) {
    this.programVariables = programVariables;
    this.launch = launch;
    this.binding = binding;
  }

  @Override
  public Launch launch() {
    return launch;
  }

  /** Returns what a device runs, or throws if the launch file asks for what no device can do. */
  public Launch launchForDevice() {
    if (programVariables.isPresent()) {
      throw programVariables
          .get()
          .error("OpenCL has no call that sets these on a device; only the engine can run this");
    }
    if (binding.firstAddress != null) {
      throw binding.firstAddress.error(
          "cldb gives a real device no shared virtual memory; only the engine can run this");
    }
    if (binding.firstId != null) {
      throw binding.firstId.error(
          "the inputs hold the engine's pointers; only the engine can run this");
    }
    return launch;
  }

  @Override
  public List<Memory> memories() {
    return List.copyOf(binding.memories);
  }

  /**
   * Prints and saves what the launch file asks for, once the launch has run.
   *
   * @param out gets whole lines, many at a time
   * @param saved gets each file once it is written
   * @throws LaunchFileException if a file cannot be saved, after everything else has been done
   */
  public void finish(Consumer<String> out, Consumer<Path> saved) {
    LaunchFileException failure = null;
    for (ArgumentBinding.Output output : binding.outputs) {
      try {
        output.finish(out, saved);
      } catch (LaunchFileException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    binding.close();
  }
}
