package cldb.cli;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.platform.capture.Captures;
import cldb.platform.hazards.Depth;
import cldb.platform.host.HostListener;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.objects.ApiListener.Launching;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.report.Reporter;
import cldb.platform.runner.LaunchRunner;
import cldb.platform.runner.Unattended;
import cldb.platform.trace.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the launches of {@code cldb exec} to their end, and reports what goes wrong. */
final class ExecListener implements HostListener {
  /** How long a host has to end, or its launch to finish, after Ctrl-C. */
  private static final long INTERRUPT_PATIENCE_MS = 2000;

  private final boolean prefersEngine;
  private final Settings settings;
  private final Reporter reporter;
  private final LaunchRunner runner;
  private final Set<String> notes = new HashSet<>();
  private final Map<Thread, PendingLaunch> running = new ConcurrentHashMap<>();

  ExecListener(RunOptions options, Reporter reporter, @Nullable Captures captures) {
    boolean hasDevice = options.device().isPresent();
    this.prefersEngine = !hasDevice || options.needsEngine();
    this.settings = options.settings();
    this.reporter = reporter;
    this.runner =
        new LaunchRunner(
            new Unattended(settings, prefersEngine, this::reportFaults, this::noteOnce),
            hasDevice,
            captures);
  }

  @Override
  public RunLog log() {
    return runner.log();
  }

  @Override
  public Launching launching() {
    if (runner.keepsSources() || runner.log().isOneAtATime()) {
      return Launching.ONE_AT_A_TIME;
    }
    return prefersEngine ? Launching.BY_PROCESS : Launching.QUEUED_ON_DEVICE;
  }

  @Override
  public Depth depthOf(CheckKind kind) {
    return Depth.of(kind, settings);
  }

  @Override
  public void programBuilt(BuiltProgram program) {
    if (prefersEngine || runner.keepsSources()) {
      program.compilation(); // now, while its headers are those that the host built with
    }
  }

  @Override
  public void launch(PendingLaunch launch) {
    running.put(Thread.currentThread(), launch);
    try {
      runner.run(launch);
    } finally {
      running.remove(Thread.currentThread());
    }
  }

  /** Makes a launch fail that outlasts Ctrl-C, which Python heeds only once its call returns. */
  void interrupted() {
    for (PendingLaunch launch : prefersEngine ? running.values() : List.<PendingLaunch>of()) {
      CompletableFuture.delayedExecutor(INTERRUPT_PATIENCE_MS, TimeUnit.MILLISECONDS)
          .execute(launch::cancel);
    }
  }

  /** Takes what the device has printed in this thread's launch. */
  void devicePrinted(byte[] text) {
    current().print(text);
  }

  private PendingLaunch current() {
    return Objects.requireNonNull(running.get(Thread.currentThread()));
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

  private void reportFaults(Launch launch, List<FaultCount> faults) {
    reporter.faults(launch, current().origin().stack(), faults);
  }

  private synchronized void noteOnce(String message) {
    if (notes.add(message)) {
      StandardStreams.note(message);
    }
  }
}
