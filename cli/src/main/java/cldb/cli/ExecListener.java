package cldb.cli;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.platform.capture.Captures;
import cldb.platform.host.HostListener;
import cldb.platform.objects.HostLaunch;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.report.LoggedOutput;
import cldb.platform.report.Reporter;
import cldb.platform.trace.Problem;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the launches of {@code cldb exec} to their end, and reports what goes wrong. */
final class ExecListener implements HostListener {
  private final Settings settings;
  private final boolean prefersEngine;
  private final Reporter reporter;
  private final @Nullable Captures captures;
  private final Set<String> notes = new HashSet<>();
  private volatile @Nullable HostLaunch onDevice;

  ExecListener(
      Settings settings, boolean prefersEngine, Reporter reporter, @Nullable Captures captures) {
    this.settings = settings;
    this.prefersEngine = prefersEngine;
    this.reporter = reporter;
    this.captures = captures;
  }

  @Override
  public void programBuilt(BuiltProgram program) {
    if (prefersEngine || captures != null) {
      program.compilation(); // now, while its headers are those that the host built with
    }
  }

  @Override
  public void launch(HostLaunch launch) {

    if (captures != null) {
      captures.offer(launch);
    }
    if (prefersEngine && launch.kernel().isPresent()) {
      launch.runOnEngine(bound -> run(launch, bound));
      return;
    }
    if (prefersEngine) {
      noteOnce(
          "only the device can compile kernel '"
              + launch.kernelName()
              + "', so it runs there unchecked");
    }
    onDevice = launch;
    launch.runOnDevice();
  }

  /** Takes what the device has printed in its latest launch. */
  void devicePrinted(byte[] text) {
    Objects.requireNonNull(onDevice).print(text);
  }

  @Override
  public void launchAbandoned(String kernelName) {
    noteOnce("the host ended before kernel '" + kernelName + "' had finished");
  }

  @Override
  public void problem(Problem problem) {
    reporter.problem(problem);
  }

  @Override
  public void output(String text, boolean standardError) {
    System.err.print(text);
  }

  private void run(HostLaunch launch, Launch bound) {
    PlainRun run = new PlainRun(bound, settings, new LoggedOutput(launch::print, this::noteOnce));
    launch.onHostEnd(run::cancel);
    reporter.faults(bound, run.run());
  }

  private synchronized void noteOnce(String message) {
    if (notes.add(message)) {
      StandardStreams.note(message);
    }
  }
}
