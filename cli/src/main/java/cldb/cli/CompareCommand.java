package cldb.cli;

import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.FaultCount;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.profile.Profile;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.compare.LaunchComparison;
import cldb.platform.compare.RecordingComparison;
import cldb.platform.compare.RoundingTrials;
import cldb.platform.compare.RunVerdict;
import cldb.platform.compare.Tolerance;
import cldb.platform.device.DeviceRun;
import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.recording.Recording;
import cldb.platform.recording.RecordingException;
import cldb.platform.report.Reporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code cldb compare}: a launch or a host on the engine and on a device, or two recordings. */
final class CompareCommand implements Subcommand {
  private final List<String> words = new ArrayList<>();
  private @Nullable String device;
  private String buildOptions = "";
  private final ProfileOptions profile = new ProfileOptions();
  private long ulps = 16;
  private double relative;
  private double absolute;
  private int shown = 5;
  private boolean namesHost;

  @Override
  public void declare(Syntax syntax) {
    syntax.synopsis(
        "cldb compare [OPTIONS] LAUNCH",
        "       cldb compare [OPTIONS] -- HOST [ARGS...]",
        "       cldb compare [OPTIONS] RECORDING RECORDING");
    syntax.describe(
        "Integers must be equal. Floats agree if rounding that OpenCL allows explains the gap, or"
            + " if any one of the tolerances holds.");
    syntax.words(
        "LAUNCH", 1, words, "A launch file or .sim file; two recordings; or after --, a host.");
    syntax.value(
        "--device",
        "D",
        String.class,
        it -> device = it,
        "The device, as for 'cldb run'. Without it: the first GPU, else the first.");
    RunCommand.declareBuildOptions(syntax, it -> buildOptions = it);
    profile.declare(syntax);
    syntax.value(
        "--ulps",
        "N",
        Long.class,
        it -> ulps = it,
        "Tolerance in units of the last place (default: " + ulps + ").");
    syntax.value(
        "--rtol",
        "R",
        Double.class,
        it -> relative = it,
        "Tolerance relative to the value (default: 0).");
    syntax.value(
        "--atol", "A", Double.class, it -> absolute = it, "Absolute tolerance (default: 0).");
    syntax.value(
        "--show",
        "N",
        Integer.class,
        it -> shown = it,
        "Elements to show of each argument (default: " + shown + ").");
    syntax.onParsed(parsed -> namesHost = parsed.originalArgs().contains("--"));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (ulps < 0 || !(relative >= 0) || !(absolute >= 0) || shown < 0) {
      throw CommandFailure.usage("--ulps, --rtol, --atol and --show must not be negative");
    }
    var tolerance = new Tolerance(ulps, relative, absolute);
    if (namesHost) {
      if (!buildOptions.isEmpty()) {
        throw CommandFailure.usage("--build-options is for a launch file; a host has its own");
      }
      return ComparedHost.run(
          words,
          () -> choose(Optional.empty()),
          profile.choice().over(Profile.OWN),
          tolerance,
          shown);
    }
    List<Path> paths = words.stream().map(Path::of).toList();
    if (paths.size() == 2) {
      return compareRecordings(paths, tolerance);
    }
    if (paths.size() > 2 || Files.isDirectory(paths.getFirst())) {
      throw CommandFailure.usage(
          "name one launch file, two recordings, or a host program after --\nSee 'cldb compare --help'.");
    }
    return compareLaunch(LaunchFile.read(paths.getFirst()), tolerance);
  }

  private int compareRecordings(List<Path> folders, Tolerance tolerance) {
    if (device != null || profile.choice().isGiven() || !buildOptions.isEmpty()) {
      throw CommandFailure.usage(
          "two recordings take no --device, --like, --sub-group-size, --chaos or --build-options");
    }
    try {
      RunVerdict verdict =
          RecordingComparison.of(
              Recording.open(folders.getFirst()),
              Recording.open(folders.getLast()),
              tolerance,
              shown);
      System.out.print(verdict.text());
      return verdict.agrees() ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
    } catch (RecordingException e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
  }

  private int compareLaunch(LaunchConfig config, Tolerance tolerance) {
    Compilation compilation =
        Program.compiler()
            .link(
                config.sources(buildOptions).stream()
                    .map(input -> input.under(profile.choice()))
                    .toList());
    var reporter = new Reporter(Settings.defaults().findingKinds(), System.err::print);
    reporter.diagnostics(compilation.diagnostics());
    if (compilation.unit().isEmpty()) {
      return ExitCode.FOUND_PROBLEM;
    }
    TranslationUnit unit = compilation.unit().get();
    // Each run has a program of its own, because a program holds its global variables.
    try (OpenDevice real = choose(config.device()).open();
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
      if (reporter.foundErrors() && LaunchComparison.endangerDevice(faults)) {
        throw new CommandFailure(
            ExitCode.FOUND_PROBLEM, "mend this first: it could crash or hang the device");
      }
      DeviceRun.run(real, compilation.inputs(), onDevice.launchForDevice());
      var report =
          new LaunchComparison(onEngine.memories(), onDevice.memories(), tolerance, trials, shown);
      System.out.print(report.text(real.name()));
      return report.agrees() && !reporter.foundErrors() ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
    }
  }

  private InstalledDevice choose(Optional<String> fromFile) {
    return Optional.ofNullable(device)
        .or(() -> fromFile)
        .map(Devices::choose)
        .or(Devices::preferred)
        .orElseGet(() -> Devices.choose("0"));
  }
}
