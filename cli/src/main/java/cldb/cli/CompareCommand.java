package cldb.cli;

import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.compare.Comparison;
import cldb.platform.compare.RoundingTrials;
import cldb.platform.compare.Tolerance;
import cldb.platform.device.DeviceRun;
import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.report.Reporter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cldb compare}: one launch on the engine and on a device. */
@Command(
    description =
        "Integers must be equal. Floats agree if rounding that OpenCL allows explains the gap, or"
            + " if any one of the tolerances holds.",
    showDefaultValues = true)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class CompareCommand implements Callable<Integer> {
  /** Faults that can crash or hang a device. */
  private static final Set<CheckKind> UNSAFE =
      Set.of(CheckKind.OUT_OF_BOUNDS, CheckKind.NULL_POINTER, CheckKind.BARRIER_DIVERGENCE);

  @Parameters(
      paramLabel = "LAUNCH",
      description = "A launch file, or an Oclgrind .sim file.",
      showDefaultValue = Help.Visibility.NEVER)
  private Path file = Path.of("");

  @Option(
      names = "--device",
      paramLabel = "D",
      description = "The device, as for 'cldb run'. Without it: the first GPU, else the first.")
  private @Nullable String device;

  @Option(
      names = "--build-options",
      paramLabel = "OPTIONS",
      description = "Add to the launch file's build options.",
      showDefaultValue = Help.Visibility.NEVER)
  private String buildOptions = "";

  @Option(names = "--ulps", paramLabel = "N", description = "Tolerance in units of the last place.")
  private long ulps = 16;

  @Option(names = "--rtol", paramLabel = "R", description = "Tolerance relative to the value.")
  private double relative;

  @Option(names = "--atol", paramLabel = "A", description = "Absolute tolerance.")
  private double absolute;

  @Option(names = "--show", paramLabel = "N", description = "Elements to show of each argument.")
  private int shown = 5;

  @Override
  public Integer call() {
    if (ulps < 0 || !(relative >= 0) || !(absolute >= 0) || shown < 0) {
      throw CommandFailure.usage("--ulps, --rtol, --atol and --show must not be negative");
    }
    LaunchConfig config = LaunchFile.read(file);
    Compilation compilation = Program.compiler().link(config.sources(buildOptions));
    var reporter = new Reporter(Settings.defaults().findingKinds(), System.err::print);
    reporter.diagnostics(compilation.diagnostics());
    if (compilation.unit().isEmpty()) {
      return ExitCode.FOUND_PROBLEM;
    }
    TranslationUnit unit = compilation.unit().get();
    // Each run has a program of its own, because a program holds its global variables.
    try (OpenDevice real = choose(config).open();
        LoneLaunch onEngine = config.bind(config.program(unit), true);
        LoneLaunch onDevice = config.bind(config.program(unit), true)) {
      long start = System.nanoTime();
      List<FaultCount> faults = new PlainRun(onEngine.launch(), Settings.defaults(), _ -> {}).run();
      var trials =
          new RoundingTrials(
              () -> config.bind(config.program(unit), true),
              compilation.inputs(),
              Duration.ofNanos(System.nanoTime() - start));
      reporter.faults(onEngine.launch(), faults);
      if (reporter.foundErrors()
          && faults.stream().anyMatch(f -> UNSAFE.contains(f.first().kind()))) {
        throw new CommandFailure(
            ExitCode.FOUND_PROBLEM, "mend this first: it could crash or hang the device");
      }
      DeviceRun.run(real, compilation.inputs(), onDevice.launchForDevice());
      var report =
          new Comparison(
              onEngine.memories(),
              onDevice.memories(),
              new Tolerance(ulps, relative, absolute),
              trials,
              shown);
      System.out.print(report.text(real.name()));
      return report.agrees() && !reporter.foundErrors() ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
    }
  }

  private InstalledDevice choose(LaunchConfig config) {
    return Optional.ofNullable(device)
        .or(config::device)
        .map(Devices::choose)
        .or(Devices::preferred)
        .orElseGet(() -> Devices.choose("0"));
  }
}
