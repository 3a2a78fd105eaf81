package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.breakpoint.Armed;
import cldb.debugger.buffers.RunBuffers;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Launch;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.platform.device.OpenDevice;
import cldb.platform.executor.RealDevice;
import cldb.platform.host.HostException;
import cldb.platform.log.PendingLaunch;
import cldb.platform.runner.LaunchRunner;
import cldb.platform.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a target: its launches, the stop it is at, and its end. */
final class Run {
  /** The exit code of a run that the user ended, as if by SIGKILL. */
  static final int TERMINATED = 137;

  private static final Duration TICK = Duration.ofMillis(20);

  /** A pause waits this many ticks for a launch to stop in, and then stops outside any. */
  private static final int IDLE_TICKS = 15;

  private static final long END_PATIENCE_SECONDS = 5;

  /** Starts what runs, and calls {@link #begin}. */
  interface Starter {
    void start(Run run, @Nullable RealDevice device) throws HostException;
  }

  private final Workspace workspace;
  private final DebugSettings settings;
  private final Reports reports;
  private final RunBuffers buffers = new RunBuffers();
  private final Programs programs;
  private final LaunchRunner runner;
  private final RunPosition position;
  private final RunRecording recording = new RunRecording();
  private final AtomicReference<@Nullable OpenDevice> device = new AtomicReference<>();
  private final ReentrantLock turn = new ReentrantLock(true);
  private final AtomicReference<Stop.@Nullable Reason> entryStop = new AtomicReference<>();

  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile @Nullable Debuggee debuggee;
  private volatile @Nullable DebuggedLaunch launch;
  private volatile @Nullable HeldStop stop;
  private volatile RunState state = RunState.LIVE;
  private volatile boolean pauseWanted;

  private volatile boolean onDevice;
  private volatile String caveat = "";

  private Run(Workspace workspace, DebugSettings settings, @Nullable OpenDevice opened) {
    this.workspace = workspace;
    this.settings = settings;
    this.reports = new Reports(workspace, settings.reporter());
    this.programs = new Programs(this);
    this.runner = new LaunchRunner(new RunSupervisor(this), opened != null, settings.captures());
    this.position = new RunPosition(this, runner.log());
    device.set(opened);
    if (!settings.noDebug()) {
      runner.log().listen(buffers);
      runner.log().listen(position);
    }
    entryStop.set(settings.stopOnEntry() && !settings.noDebug() ? Stop.Reason.ENTRY : null);
  }

  /** Starts a target, which is handed the run and the real device, if the run has one. */
  static Run start(Workspace workspace, DebugSettings settings, Starter starter)
      throws HostException {
    var run = new Run(workspace, settings, DeviceOpener.open(settings, workspace));
    try {
      starter.start(run, run.device.get());
      return run;
    } finally {
      if (run.debuggee == null) {
        run.closeDevice();
        run.recording.discard();
      }
    }
  }

  /** A run that has no real device, even without debugging. */
  static Run withoutDevice(Workspace workspace, DebugSettings settings) {
    return new Run(workspace, settings, null);
  }

  /** The target has started. */
  void begin(Debuggee started) {
    debuggee = started;
    if (state.hasEnded()) {
      started.release();
    }
    Thread.ofPlatform().name("cldb-ticker").daemon().start(this::tick);
  }

  Workspace workspace() {
    return workspace;
  }

  DebugSettings settings() {
    return settings;
  }

  /** Whether its target may be changing or releasing memory. */
  boolean isMoving() {
    return !state.hasEnded() && currentStop().isEmpty();
  }

  RunBuffers buffers() {
    return buffers;
  }

  Reports reports() {
    return reports;
  }

  /** The checks that stop. */
  Set<Check> checks() {
    return settings.noDebug() ? Set.of() : workspace.breakpoints().checks();
  }

  Optional<HeldStop> currentStop() {
    return Optional.ofNullable(stop).filter(held -> !held.isOver());
  }

  /** The programs that the breakpoints know. */
  Programs programs() {
    return programs;
  }

  RunRecording recording() {
    return recording;
  }

  RunPosition position() {
    return position;
  }

  LaunchRunner runner() {
    return runner;
  }

  List<Armed> arm(DebugProgram program, Launch next) {
    if (position.isBeforeGoal(next.number())) {
      return List.of();
    }
    return workspace
        .breakpoints()
        .arm(program, next, settings.workItem(), workspace.threads().focused());
  }

  /** Whether a launch that is next may stop whatever its breakpoints are. */
  boolean wantsLaunch(long number) {
    return entryStop.get() != null
        || position.isGoal(number)
        || pauseWanted
        || checks().stream().anyMatch(kind -> kind instanceof CheckKind && !kind.isOnByDefault());
  }

  /** Runs a launch on the engine, stopping as the user asks. */
  void onEngine(PendingLaunch pending) {
    turn.lock();
    try {
      pending.runOnEngine(next -> new PresentLaunch(this, pending, next).runToEnd());
    } finally {
      turn.unlock();
    }
  }

  /** Names the launch that the run has come to on the engine, or none. */
  void setLaunch(@Nullable DebuggedLaunch present) {
    launch = present;
  }

  boolean isInLaunch() {
    return launch != null;
  }

  /** Runs a launch on the real device. */
  void onDevice(Runnable launchThere) {
    onDevice = true;
    try {
      if (!settings.noDebug()) {
        reports.noteOnce("launches that cannot stop run on the device, where nothing is checked");
      }
      launchThere.run();
    } finally {
      onDevice = false;
    }
  }

  /** Decides once no stop is held, since how the user leaves a stop may change the answer. */
  boolean betweenStops(BooleanSupplier decision) {
    turn.lock();
    try {
      return decision.getAsBoolean();
    } finally {
      turn.unlock();
    }
  }

  /** Stops outside any launch, and waits. */
  void holdHost(HostStop held) {
    turn.lock();
    try {
      position.hold(held);
    } finally {
      turn.unlock();
    }
  }

  Optional<Motion> hold(HeldStop held) {
    synchronized (this) {
      stop = held;
      pauseWanted = false;
    }
    position.stopped();
    try {
      return isAbandoned() ? Optional.empty() : held.await();
    } finally {
      stop = null;
    }
  }

  void stopOnEntry() {
    entryStop.set(settings.noDebug() ? null : Stop.Reason.ENTRY);
  }

  /** Says that the launch has made-up arguments, if it has. */
  String caveat() {
    return caveat;
  }

  void setCaveat(String caveat) {
    this.caveat = caveat;
  }

  void stopInNextLaunch() {
    entryStop.set(Stop.Reason.STEP);
  }

  /** Why the launch that now begins stops at its first statement, if it does. */
  Stop.@Nullable Reason takeEntryStop(long number) {
    Stop.Reason reason = position.isGoal(number) ? Stop.Reason.STEP : entryStop.getAndSet(null);
    return reason == null && pauseWanted ? Stop.Reason.PAUSE : reason;
  }

  boolean isPauseWanted() {
    return pauseWanted;
  }

  void pause() {
    if (settings.noDebug()) {
      throw new DebugException("a run without debugging cannot be paused");
    }
    synchronized (this) {
      pauseWanted = currentStop().isEmpty();
    }
    Optional.ofNullable(launch).ifPresent(DebuggedLaunch::poll);
    position.poll();
  }

  /** Ends the target, and waits for that. */
  void terminate() {
    advanceTo(RunState.TERMINATING);
    Debuggee started = debuggee;
    boolean willFinish = !state.hasEnded() && started != null && started.kill();
    abandonStops();
    closeDevice();
    try {
      if (!(willFinish || state.hasEnded())
          || !finished.await(END_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        finish(TERMINATED, true);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The debugger goes away. A host that is not cldb's own lives on, and its calls fail. */
  void detach() {
    Debuggee started = debuggee;
    if (started == null || started.isOwned()) {
      terminate();
    } else {
      advanceTo(RunState.TERMINATING);
      finish(TERMINATED, true);
    }
  }

  /** The target has ended. Only the first call counts. */
  void finish(int exitCode, boolean usedPlatform) {
    RunState before = advanceTo(RunState.FINISHING);
    if (before.hasEnded()) {
      return;
    }
    try {
      if (before == RunState.LIVE && !settings.noDebug()) {
        workspace.breakpoints().explainMisses(usedPlatform);
        position.missedGoal().ifPresent(workspace::note);
      }
      reports.finish();
      abandonStops();
      Optional.ofNullable(debuggee).ifPresent(Debuggee::release);
      recording.finish(exitCode);
      position.close();
      closeDevice();
    } finally {
      workspace.events().accept(new DebugEvent.Exited(exitCode));
      finished.countDown();
    }
  }

  /** The host's calls, if there is a host. */
  Optional<Trace> trace() {
    return Optional.ofNullable(debuggee).flatMap(Debuggee::trace);
  }

  boolean isAttached() {
    return !hasEnded() && Optional.ofNullable(debuggee).filter(Debuggee::isAttached).isPresent();
  }

  private boolean hasEnded() {
    return state.hasEnded();
  }

  boolean isAbandoned() {
    return state != RunState.LIVE;
  }

  /** Returns the state before. */
  private synchronized RunState advanceTo(RunState next) {
    RunState before = state;
    state = before.compareTo(next) < 0 ? next : before;
    return before;
  }

  void abandonStops() {
    Optional.ofNullable(launch).ifPresent(DebuggedLaunch::cancel);
    position.abandonVisit();
    Optional.ofNullable(stop).ifPresent(HeldStop::abandon);
  }

  /** This also ends a kernel that spins on a CPU device. */
  private void closeDevice() {
    Optional.ofNullable(device.getAndSet(null)).ifPresent(OpenDevice::close);
  }

  private void tick() {
    try {
      int idle = 0;
      while (!finished.await(TICK.toMillis(), TimeUnit.MILLISECONDS) || launch != null) {
        position.poll();
        DebuggedLaunch running = launch;
        idle = running == null && pauseWanted ? idle + 1 : 0;
        if (running != null) {
          running.poll();
          running.flushPrints();
        } else if (idle >= IDLE_TICKS) {
          Thread.ofPlatform().name("cldb-pause").daemon().start(this::pauseHost);
          idle = 0;
        }
        if (finished.getCount() == 0) {
          Thread.sleep(TICK);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** It has a thread of its own, since motions from it into the past need the ticker. */
  private void pauseHost() {
    if (!turn.tryLock()) {
      return;
    }
    try {
      if (pauseWanted) {
        holdHost(HostStop.paused(this, onDevice));
      }
    } finally {
      turn.unlock();
    }
  }
}
