package cldb.cli;

import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.platform.capture.Captures;
import cldb.platform.device.DeviceRun;
import cldb.platform.device.Devices;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.report.Reporter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cldb run}: a lone kernel, on the engine or on a device. */
@Command
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "LAUNCH", description = "A launch file, or an Oclgrind .sim file.")
  private Path file = Path.of("");

  @Option(
      names = "--build-options",
      paramLabel = "OPTIONS",
      description = "Add to the launch file's build options.")
  private String buildOptions = "";

  @Mixin private RunOptions options = new RunOptions();

  @Override
  public Integer call() {
    Reporter reporter = options.newReporter();
    Optional<Captures> captures = options.newCaptures();
    if (options.trace() != null) {
      System.err.println("cldb: note: a lone kernel makes no API calls, so there is no trace");
    }
    LaunchConfig config = LaunchFile.read(file);
    Compilation compilation = Program.compiler().link(config.sources(buildOptions));
    reporter.diagnostics(compilation.diagnostics());
    if (compilation.unit().isEmpty()) {
      return options.finish(reporter).orElse(ExitCode.FOUND_PROBLEM);
    }
    try (LoneLaunch lone = config.bind(new Program(compilation.unit().get()))) {
      Launch launch = lone.launch();
      captures
          .filter(chosen -> chosen.wants(launch.number(), launch.kernel().name()))
          .ifPresent(chosen -> chosen.save(launch, compilation.inputs()));
      Optional<String> device = device(config);
      if (device.isPresent()) {
        DeviceRun.run(Devices.choose(device.get()).open(), compilation.inputs(), launch);
      } else {
        reporter.faults(
            launch, new PlainRun(launch, options.settings(), new StandardStreams()).run());
      }
      lone.finish(System.out::print);
    }
    boolean captured = captures.map(Captures::finish).orElse(true);
    return options
        .finish(reporter)
        .orElse(reporter.foundErrors() || !captured ? ExitCode.FOUND_PROBLEM : ExitCode.CLEAN);
  }

  private Optional<String> device(LaunchConfig config) {
    Optional<String> device = options.device().or(config::device);
    if (device.isPresent() && options.needsEngine()) {
      System.err.println("cldb: note: only the engine has checks, so the device is not used");
      return Optional.empty();
    }
    return device;
  }
}
