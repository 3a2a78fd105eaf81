package cldb.debugger.session;

import cldb.debugger.CheckChoice;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.Task;
import cldb.debugger.breakpoint.Armed;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.Handover;
import cldb.debugger.motion.MotionEnd;
import cldb.debugger.motion.Mover;
import cldb.debugger.motion.Surveys;
import cldb.debugger.motion.Timeline;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.source.SourceMap;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Recipe;
import cldb.frontend.source.ExplainedFailure;
import cldb.frontend.source.Span;
import cldb.platform.history.RunHistory;
import cldb.platform.log.PendingLaunch;
import cldb.platform.report.AllChecks;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One launch on the engine, with all its stops: the present one, or one of the past again. */
final class DebuggedLaunch implements Mover.Conditions, AutoCloseable {
  private final Run run;
  private final Workspace workspace;
  private final Launch launch;
  private final DebugProgram program;
  private final CheckChoice choice;
  private final PrintBuffer prints;
  private final LaunchProgress progress;
  private final boolean isPast;
  private volatile Execution execution;
  private volatile Timeline timeline;

  /** Those that the execution has, and those that it could not be given. */
  private Set<CheckKind> settledChecks;

  /** Absent in the past, which has said all that it had to say. */
  private volatile @Nullable LaunchChecks checks;

  private long nanosMoving;
  private boolean discarded;
  private volatile long armedVersion;
  private volatile boolean moving;
  private volatile boolean cancelled;
  private List<Armed> armed = List.of();
  private volatile @Nullable Task survey;
  private volatile @Nullable KernelStop stop;

  private DebuggedLaunch(
      Run run,
      DebugProgram program,
      Launch launch,
      Consumer<byte[]> printf,
      @Nullable Recipe past) {
    this.isPast = past != null;
    this.run = run;
    this.workspace = run.workspace();
    this.launch = launch;
    this.prints = new PrintBuffer(printf);
    this.program = program;
    this.choice = workspace.breakpoints().checkChoice();
    this.settledChecks = choice.inKernels();
    this.execution =
        past == null ? newExecution(settledChecks) : new Execution(launch, past, _ -> {});
    this.timeline = new Timeline(execution, program, workspace.places(), this::log);
    this.progress = new LaunchProgress(launch, workspace.events());
  }

  static DebuggedLaunch ofThePresent(
      Run run, DebugProgram program, Launch launch, PendingLaunch pending) {
    return new DebuggedLaunch(run, program, launch, pending::print, null);
  }

  /** It says nothing again that it has said, and nothing can be set in it. */
  static DebuggedLaunch ofThePast(Run run, DebugProgram program, Launch launch, Recipe recipe) {
    return new DebuggedLaunch(run, program, launch, _ -> {}, recipe);
  }

  Launch launch() {
    return launch;
  }

  String caveat() {
    return run.caveat();
  }

  boolean isPast() {
    return isPast;
  }

  /** Whether a run has had anything before it. */
  boolean hasHistory() {
    return run.position().history().isPresent();
  }

  /**
   * Arrives, and holds each stop until a motion leaves the launch. Throws CancellationException if
   * the launch is cancelled.
   *
   * @param remark is said at the first stop
   */
  Exit stay(Arrival arrival, String remark) {
    Optional<MotionEnd> motionEnd = arrive(arrival).map(first -> first.after(remark));
    Arrival.Back back = null;
    boolean steps = false;
    while (motionEnd.isPresent() && !cancelled) {
      MotionEnd from = motionEnd.get();
      back = new Arrival.Back(execution.now(), from.then(null));
      if (from.sequel() != null) {
        return new Exit(from.sequel(), false, back);
      }
      if (from.fault() != null && !isPast) {
        run.reports().stoppedAt(launch, program, from.fault());
      }
      Motion motion = hold(from).orElseThrow(CancellationException::new);
      steps = Exit.steps(motion);
      motionEnd =
          whileMoving(() -> recheck(from).or(() -> new Mover(timeline, this).move(motion, from)));
    }
    if (cancelled) {
      throw new CancellationException();
    }
    return new Exit(null, steps, back);
  }

  /** Empty if it has come to its end instead. */
  Optional<MotionEnd> arrive(Arrival arrival) {
    return whileMoving(() -> new Mover(timeline, this).arrive(arrival));
  }

  boolean isFinished() {
    return execution.isFinished();
  }

  /** Puts its buffers back as it found them. Its faults are then not reported. */
  void discard() {
    discarded = true;
    execution.goTo(Moment.START);
  }

  /** Whether the user has set a value in it. */
  boolean isEdited() {
    return execution.recipe().hasEdits();
  }

  /** Tells the history how it has run, once it has finished. */
  void enterIn(RunHistory history) {
    history.noteFinished(execution, nanosMoving);
  }

  @Override
  public void arm() {
    armedVersion = workspace.breakpoints().version();
    armed = run.arm(timeline.program(), launch);
    timeline.breakpoints().arm(armed);
  }

  @Override
  public boolean isPaused() {
    return cancelled || run.isPauseWanted();
  }

  @Override
  public boolean stopsAt(CheckKind kind, Span span) {
    Set<Check> stopping = run.checks();
    return (stopping.contains(kind)
            || (!isPast
                && stopping.contains(CheckKind.SPOT_CHECK)
                && run.reports().spotStops().wouldStopAt(kind, span)))
        && !choice.silences(kind, launch.kernel().name(), span)
        && !(checks != null && checks.rehearsed().excuses(kind, span));
  }

  @Override
  public boolean isSilenced(Fault fault) {
    return choice.silences(fault) || yieldsToCondition(fault, armed);
  }

  /**
   * A user who has put a condition on a line has said where to stop there. What only {@code
   * spot-check} finds on it is then reported, and does not come between.
   */
  private boolean yieldsToCondition(Fault fault, List<Armed> breakpoints) {
    if (!Spots.KINDS.contains(fault.kind()) || run.checks().contains(fault.kind())) {
      return false;
    }
    Span other = fault.related() == null ? fault.span() : fault.related().span();
    SourceMap sources = program.sources();
    return breakpoints.stream()
        .anyMatch(each -> each.waitsOn(fault.span(), sources) || each.waitsOn(other, sources));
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
    try (Execution last = execution) {
      if (checks != null && !discarded) {
        run.reports().faults(launch, program, checks.joinedWith(last.faults()), run.checks());
      }
    }
  }

  private Execution newExecution(Set<CheckKind> kinds) {
    Settings wanted =
        new Settings(kinds, run.settings().tier()).without(AllChecks.ofKernels(choice.off()));
    SpotStops stops = run.reports().spotStops();
    checks =
        LaunchChecks.of(
            launch,
            wanted,
            choice,
            fault ->
                stops.hasStoppedAt(fault) || yieldsToCondition(fault, run.arm(program, launch)));
    return new Execution(launch, checks.settings(), run.reports().output(prints::print));
  }

  /**
   * Gives the launch the checks that were turned on. If it cannot, tells where it stands and why.
   */
  private Optional<MotionEnd> recheck(MotionEnd from) {
    Set<CheckKind> wanted = choice.inKernels();
    Set<CheckKind> had = settledChecks;
    if (isPast || had.containsAll(wanted)) {
      return Optional.empty();
    }
    try {
      arm();
      if (!Handover.from(timeline, this::isPaused)
          .map(place -> repeatWith(wanted, place))
          .orElse(false)) {
        return Optional.of(MotionEnd.of(Stop.Reason.PAUSE));
      }
    } catch (ExplainedFailure e) {
      settledChecks = wanted;
      return Optional.of(
          from.again("the new checks begin with the next launch: " + e.getMessage()));
    }
    settledChecks = wanted;
    // No stop will tell of these. They are counted when the launch ends.
    var passed =
        execution.faults().stream()
            .map(FaultCount::first)
            .filter(fault -> !had.contains(fault.kind()))
            .map(fault -> new FaultCount(fault, 0));
    run.reports().faults(launch, program, passed.toList(), Set.of());
    return Optional.empty();
  }

  /** The old execution waits at the launch's start, and goes on if the new one does not arrive. */
  private boolean repeatWith(Set<CheckKind> checks, Handover place) {
    Execution old = execution;
    Timeline oldTimeline = timeline;
    Moment origin = old.now();
    boolean arrived = false;
    old.goTo(Moment.START);
    prints.setMuted(true);
    try {
      execution = newExecution(checks);
      timeline = new Timeline(execution, program, workspace.places(), this::log);
      arm();
      arrived = place.to(timeline, this::isPaused);
      return arrived;
    } finally {
      prints.setMuted(false);
      if (arrived || cancelled) {
        old.close();
      } else {
        goBackTo(old, oldTimeline, origin);
      }
    }
  }

  private void goBackTo(Execution old, Timeline oldTimeline, Moment origin) {
    Execution failed = execution;
    execution = old;
    timeline = oldTimeline;
    if (!failed.equals(old)) {
      try (failed) {
        failed.goTo(Moment.START);
      }
    }
    old.goTo(origin);
  }

  private void abandonExecution() {
    cancelled = true;
    execution.abandon();
  }

  private void log(String line) {
    if (!isPast) {
      prints.flush();
      workspace.print(DebugEvent.Channel.CONSOLE, line);
    }
  }

  private Optional<Motion> hold(MotionEnd motionEnd) {
    var held = new KernelStop(workspace, this, timeline, motionEnd);
    stop = held;
    return cancelled ? Optional.empty() : run.hold(held);
  }

  private Optional<MotionEnd> whileMoving(Supplier<Optional<MotionEnd>> motion) {
    armedVersion = workspace.breakpoints().version();
    execution.clearInterrupt();
    progress.begin();
    moving = true;
    long start = System.nanoTime();
    try {
      return motion.get();
    } finally {
      moving = false;
      nanosMoving += System.nanoTime() - start;
      prints.flush();
      progress.end();
    }
  }

  private double fractionDone() {
    return (double) execution.groupsDone() / Math.max(1, launch.range().groupCount());
  }
}
