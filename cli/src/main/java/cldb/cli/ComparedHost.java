package cldb.cli;

import cldb.engine.Settings;
import cldb.engine.fault.Check;
import cldb.frontend.profile.Profile;
import cldb.platform.compare.HostComparison;
import cldb.platform.compare.RunVerdict;
import cldb.platform.compare.Tolerance;
import cldb.platform.device.DriverOutput;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.host.HostExit;
import cldb.platform.host.HostListener;
import cldb.platform.host.HostSettings;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.report.AllChecks;
import cldb.platform.report.Reporter;
import cldb.platform.runner.LaunchRunner;
import cldb.platform.trace.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the host of {@code cldb compare}. */
record ComparedHost(
    LaunchRunner runner, Reporter reporter, AtomicReference<@Nullable PendingLaunch> latest)
    implements HostListener {
  /** Returns the exit code: the host's own, if the two sides agree. */
  static int run(
      List<String> words,
      Supplier<InstalledDevice> choice,
      Profile profile,
      Tolerance tolerance,
      int shown)
      throws InterruptedException {
    var latest = new AtomicReference<@Nullable PendingLaunch>();
    DriverOutput.collect(text -> Objects.requireNonNull(latest.get()).print(text));
    Set<Check> reported = AllChecks.defaults();
    reported.addAll(Settings.defaults().findingKinds());
    var reporter = new Reporter(reported, System.err::print);
    try (OpenDevice device = choice.get().open()) {
      var comparison =
          new HostComparison(device.name(), tolerance, shown, reporter, ComparedHost::print);
      var listener = new ComparedHost(new LaunchRunner(comparison, true, null), reporter, latest);
      var host = new ForegroundHost(words);
      listener.log().listen(host.sourceFinder());
      HostExit exit =
          host.serve(new HostSettings(device, profile, null, false), listener, () -> {});
      reporter.finish();
      RunVerdict verdict = comparison.finish();
      print(verdict.text());
      return verdict.agrees() ? exit.code() : ExitCode.FOUND_PROBLEM;
    }
  }

  private static void print(String text) {
    Runnable resume = DriverOutput.suspend();
    try {
      System.out.print(text);
    } finally {
      resume.run();
    }
  }

  @Override
  public RunLog log() {
    return runner.log();
  }

  @Override
  public void programBuilt(BuiltProgram program) {

    program.compilation(); // now, while its headers are those that the host built with
  }

  @Override
  public void launch(PendingLaunch launch) {
    latest.set(launch);
    runner.run(launch);
  }

  @Override
  public void problem(Problem problem) {
    reporter.problem(problem);
  }

  @Override
  public void output(String text, boolean standardError) {
    System.err.print(text);
  }
}
