package cldb.cli;

import cldb.platform.capture.Captures;
import cldb.platform.device.Devices;
import cldb.platform.device.OpenDevice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.recording.Recording;
import cldb.platform.report.Reporter;
import cldb.platform.runner.LaunchRunner;
import cldb.platform.runner.LoneProgram;
import cldb.platform.runner.LoneRun;
import cldb.platform.runner.Unattended;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code cldb run}: a lone kernel, on the engine or on a device; or a recording. */
final class RunCommand implements Subcommand {
  private Path file = Path.of("");
  private String buildOptions = "";
  private final RunOptions options = new RunOptions();

  @Override
  public void declare(Syntax syntax) {
    syntax.word(
        "LAUNCH",
        Path.class,
        it -> file = it,
        "A launch file, an Oclgrind .sim file, or the folder of a recording.");
    declareBuildOptions(syntax, it -> buildOptions = it);
    options.declare(syntax);
  }

  static void declareBuildOptions(Syntax syntax, Consumer<String> take) {
    syntax.value(
        "--build-options",
        "OPTIONS",
        String.class,
        take,
        "Add to the launch file's build options.");
  }

  @Override
  public Integer call() throws Exception {
    Reporter reporter = options.newReporter();
    Optional<Captures> captures = options.newCaptures();
    boolean isRecording = Files.isDirectory(file);
    if (isRecording
        && (options.device().isPresent()
            || options.profile().isGiven()
            || !buildOptions.isEmpty())) {
      throw CommandFailure.usage(
          "a recording is replayed on the engine as it was built, so it takes no --device, --like, --sub-group-size, --chaos or --build-options");
    }
    if (options.trace() != null) {
      System.err.println(
          "cldb: note: "
              + (isRecording ? "a replay" : "a lone kernel")
              + " makes no API calls, so there is no trace");
    }
    options.outputs().spare(List.of(file.toString()));
    var interruption =
        new Interruption(
            () -> options.outputs().finish(reporter, Optional.of("cldb was interrupted")));
    return options.reporting(
        reporter,
        () -> {
          if (isRecording) {
            new RecordingRun(options, reporter, captures.orElse(null))
                .play(Recording.open(file), interruption);
          } else {
            run(LaunchFile.read(file), reporter, captures, interruption);
          }
          boolean isClean = captures.map(Captures::finish).orElse(true) && !reporter.foundErrors();
          return isClean ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
        });
  }

  private void run(
      LaunchConfig config,
      Reporter reporter,
      Optional<Captures> captures,
      Interruption interruption) {
    try (OpenDevice device =
        deviceName(config).map(name -> Devices.choose(name).open()).orElse(null)) {
      // A capture needs the files that cldb's own compiler has read.
      var program =
          new LoneProgram(
              config,
              buildOptions,
              options.profile(),
              captures.isEmpty() ? device : null,
              false,
              StandardStreams::note);
      options.outputs().spare(config, program.compilation().inputs());
      if (!program.isOnlyOnDevice()) {
        reporter.diagnostics(program.compilation().diagnostics());
      }
      if (program.signatures().isEmpty()) {
        return;
      }
      var runner =
          new LaunchRunner(
              new Unattended(options.settings(), false, reporter::faults, StandardStreams::note),
              device != null,
              captures.orElse(null));
      try (LoneLaunch lone = config.bind(program.signatures().get(), device != null)) {
        var launch = new LoneRun(program, lone, device, runner.log(), StandardStreams::print);
        interruption.during(() -> runner.run(launch), launch::cancel);
        lone.finish(System.out::print, file -> StandardStreams.note("saved " + file));
      }
    }
  }

  private Optional<String> deviceName(LaunchConfig config) {
    Optional<String> device =
        options.profile().isGiven() ? Optional.empty() : options.device().or(config::device);
    if (device.isPresent() && options.needsEngine()) {
      System.err.println("cldb: note: only the engine has checks, so the device is not used");
      return Optional.empty();
    }
    return device;
  }
}
