package cldb.cli;

import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.capture.Captures;
import cldb.platform.device.DeviceRun;
import cldb.platform.device.Devices;
import cldb.platform.device.OpenDevice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.report.LoggedOutput;
import cldb.platform.report.Reporter;
import java.nio.file.Path;
import java.util.List;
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

  RunCommand() {}

  RunCommand(Path file) {
    this.file = file;
  }

  @Override
  public Integer call() throws Exception {
    Reporter reporter = options.newReporter();
    Optional<Captures> captures = options.newCaptures();
    if (options.trace() != null) {
      System.err.println("cldb: note: a lone kernel makes no API calls, so there is no trace");
    }
    return options.reporting(
        reporter,
        () -> {
          run(LaunchFile.read(file), reporter, captures);
          boolean isClean = captures.map(Captures::finish).orElse(true) && !reporter.foundErrors();
          return isClean ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
        });
  }

  private void run(LaunchConfig config, Reporter reporter, Optional<Captures> captures) {
    List<CompileRequest> sources = config.sources(buildOptions);
    Compilation compilation = Program.compiler().link(sources);
    try (OpenDevice device =
        deviceName(config).map(name -> Devices.choose(name).open()).orElse(null)) {
      Optional<TranslationUnit> onDeviceOnly =
          compilation.unit().isEmpty() && device != null && captures.isEmpty()
              ? DeviceRun.signatures(device, sources, config.kernelName(), StandardStreams::note)
              : Optional.empty();
      if (onDeviceOnly.isEmpty()) {
        reporter.diagnostics(compilation.diagnostics());
      }
      Optional<TranslationUnit> unit = compilation.unit().or(() -> onDeviceOnly);
      if (unit.isEmpty()) {
        return;
      }
      try (LoneLaunch lone = config.bind(new Program(unit.get()))) {
        Launch launch = lone.launch();
        captures.ifPresent(chosen -> chosen.offer(launch, compilation.inputs()));
        if (device == null) {
          var output = new LoggedOutput(StandardStreams::print, StandardStreams::note);
          var onEngine = new PlainRun(launch, options.settings(), output);
          reporter.faults(launch, onEngine.run());
        } else {
          DeviceRun.run(device, sources, lone.launchForDevice());
        }
        lone.finish(System.out::print);
      }
    }
  }

  private Optional<String> deviceName(LaunchConfig config) {
    Optional<String> device = options.device().or(config::device);
    if (device.isPresent() && options.needsEngine()) {
      System.err.println("cldb: note: only the engine has checks, so the device is not used");
      return Optional.empty();
    }
    return device;
  }
}
