package cldb.cli;

import cldb.frontend.profile.Profile;
import cldb.platform.capture.Captures;
import cldb.platform.device.Devices;
import cldb.platform.device.DriverOutput;
import cldb.platform.device.OpenDevice;
import cldb.platform.host.HostExit;
import cldb.platform.host.HostSettings;
import cldb.platform.recording.Manifest;
import cldb.platform.recording.Recorder;
import cldb.platform.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code cldb exec}: an unchanged host program, with cldb as its only OpenCL platform. */
final class ExecCommand implements Subcommand {
  private @Nullable String attach;
  private final RunOptions options = new RunOptions();
  private final RecordOptions recordOptions = new RecordOptions();
  private final List<String> command = new ArrayList<>();
  private int optionCount;

  @Override
  public void declare(Syntax syntax) {
    syntax.value(
        "--attach",
        "NAME",
        String.class,
        it -> attach = it,
        "Send the host's OpenCL calls to the debugger that listens on this name.");
    options.declare(syntax);
    recordOptions.declare(syntax);
    syntax.words("HOST", 1, command, "After --, the host program and its arguments.");
    // Everything from the host's name on is the host's, with or without a --.
    syntax.spec.parser().stopAtPositional(true);
    syntax.onParsed(parsed -> optionCount = parsed.matchedOptionsSet().size());
  }

  @Override
  public Integer call() throws Exception {
    var host = new ForegroundHost(command);
    if (attach != null) {
      if (optionCount > 1) {
        throw CommandFailure.usage(
            "--attach takes no other option: the debugger's attach configuration has the settings");
      }
      return host.attach(attach).code();
    }
    Reporter reporter = options.newReporter();
    options.outputs().spare(command);
    return options.reporting(reporter, () -> serve(host, reporter));
  }

  private int serve(ForegroundHost host, Reporter reporter) throws InterruptedException {
    Optional<Captures> captures = options.newCaptures();
    Profile profile = options.profile().over(Profile.OWN);
    Optional<Recorder.Request> request = recordOptions.request();
    ExecListener listener = new ExecListener(options, reporter, captures.orElse(null));
    Optional<Recorder> recorder = Optional.empty();
    HostExit exit;
    try (OpenDevice device = options.device().map(name -> open(name, listener)).orElse(null)) {
      var manifest = new Manifest(device == null ? null : device.name());
      recorder = request.map(wanted -> Recorder.start(wanted, manifest, StandardStreams::note));
      listener.log().listen(recorder.isPresent() ? host.sourceFinder() : host.kernelFileFinder());
      if (recorder.isPresent()) {
        listener.log().listen(recorder.get());
        options
            .outputs()
            .spare(
                Stream.concat(command.stream(), Stream.of(recorder.get().folder().toString()))
                    .toList());
      }
      exit =
          host.serve(
              new HostSettings(device, profile, options.trace(), false),
              listener,
              listener::interrupted);
    } finally {
      recorder.filter(_ -> !host.hasStarted()).ifPresent(Recorder::discard);
    }
    boolean recorded = recorder.map(started -> started.finish(exit.crash())).orElse(true);
    boolean captured = captures.map(Captures::finish).orElse(true);
    return exit.code() == 0 && !(captured && recorded) ? ExitCode.FOUND_PROBLEM : exit.code();
  }

  private static OpenDevice open(String device, ExecListener listener) {
    DriverOutput.collect(listener::devicePrinted);
    return Devices.choose(device).open();
  }
}
