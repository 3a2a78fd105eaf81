package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.Task;
import cldb.debugger.motion.Landing;
import cldb.debugger.motion.Mover;
import cldb.debugger.motion.Surveys;
import cldb.debugger.motion.Timeline;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.replay.Execution;
import cldb.frontend.source.Span;
import cldb.platform.report.Silences;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One launch on the engine, from its start to its end, with all its stops. */
final class DebuggedLaunch implements Mover.Conditions, AutoCloseable {
  private final Run run;
  private final Workspace workspace;
  private final Launch launch;
  private final Execution execution;
  private final Timeline timeline;
  private final PrintBuffer prints;
  private final LaunchProgress progress;
  private volatile long armedVersion;
  private volatile boolean moving;
  private volatile boolean cancelled;
  private volatile @Nullable Task survey;
  private volatile @Nullable KernelStop stop;

  DebuggedLaunch(Run run, DebugProgram program, Launch launch, Consumer<byte[]> printf) {
    this.run = run;
    this.workspace = run.workspace();
    this.launch = launch;
    this.prints = new PrintBuffer(printf);
    Set<CheckKind> checks = CheckKind.defaults();

    checks.addAll(run.checks());
    this.execution =
        new Execution(
            launch,
            new Settings(checks, run.settings().tier()),
            run.reports().output(prints::print));
    this.timeline = new Timeline(execution, program, workspace.places(), this::log);
    this.progress = new LaunchProgress(launch, workspace.events());
  }

  Launch launch() {
    return launch;
  }

  /** Throws CancellationException if the launch is cancelled. */
  void runToEnd() {
    var mover = new Mover(timeline, this);
    Stop.Reason entry = run.takeEntryStop();
    Optional<Landing> landing =
        whileMoving(
            () -> entry == null ? mover.start() : mover.enter(entry, run.settings().workItem()));
    while (landing.isPresent() && !cancelled) {
      Landing from = landing.get();
      Optional.ofNullable(from.fault()).ifPresent(fault -> run.reports().stoppedAt(launch, fault));
      Motion motion = hold(from).orElseThrow(CancellationException::new);
      landing = whileMoving(() -> mover.move(motion, from));
      if (landing.isEmpty() && Run.goesOnInNextLaunch(motion)) {
        run.stopInNextLaunch();
      }
    }
    if (cancelled) {
      throw new CancellationException();
    }
  }

  @Override
  public void arm() {
    armedVersion = workspace.breakpoints().version();
    timeline.tripwires().arm(run.arm(timeline.program(), launch));
  }

  @Override
  public boolean isPaused() {
    return cancelled || run.isPauseWanted();
  }

  @Override
  public boolean stopsAt(CheckKind kind, Span span) {
    return run.checks().contains(kind) && !Silences.covers(kind, span);
  }

  /** Runs a survey on the caller's thread, while the launch's own is held at a stop. */
  <T> T survey(Task task, Function<Surveys, T> action) {
    survey = task;
    try {
      return action.apply(new Surveys(timeline, () -> cancelled || task.isCancelled()));
    } catch (CancellationException e) {
      throw new DebugException("cancelled", e);
    } finally {
      survey = null;
    }
  }

  /** Brings what the user has asked for to the engine. Any thread may call it, at any time. */
  void poll() {
    Task task = survey;
    if (task != null) {
      task.progress(fractionDone());
      if (task.isAbandoned()) {
        abandonExecution();
      } else if (task.isCancelled()) {
        execution.interrupt();
      }
    } else if (moving) {
      progress.report(fractionDone());
      if (isPaused() || armedVersion != workspace.breakpoints().version()) {
        execution.interrupt();
      }
    }
  }

  /** Lets out what the kernel has printed, though it goes on running. */
  void flushPrints() {
    prints.flush();
  }

  /** Ends the launch from another thread. */
  void cancel() {
    abandonExecution();
    Optional.ofNullable(stop).ifPresent(HeldStop::abandon);
  }

  boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void close() {
    try (execution) {
      run.reports().faults(launch, execution.faults(), run.checks());
    }
  }

  private void abandonExecution() {
    cancelled = true;
    execution.abandon();
  }

  private void log(String line) {
    prints.flush();
    workspace.print(DebugEvent.Channel.CONSOLE, line);
  }

  private Optional<Motion> hold(Landing landing) {
    var held = new KernelStop(workspace, this, timeline, landing);
    stop = held;
    return cancelled ? Optional.empty() : run.hold(held);
  }

  private Optional<Landing> whileMoving(Supplier<Optional<Landing>> motion) {
    armedVersion = workspace.breakpoints().version();
    execution.clearInterrupt();
    progress.begin();
    moving = true;
    try {
      return motion.get();
    } finally {
      moving = false;
      prints.flush();
      progress.end();
    }
  }

  private double fractionDone() {
    return (double) execution.groupsDone() / Math.max(1, launch.range().groupCount());
  }
}
