package cldb.debugger.session;

import cldb.debugger.Breakpoints;
import cldb.debugger.BufferCopies;
import cldb.debugger.Buffers;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.DebugThread;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.RunBuffer;
import cldb.debugger.RunOutline;
import cldb.debugger.Source;
import cldb.debugger.Stop;
import cldb.debugger.Target;
import cldb.debugger.buffers.RunBuffers;
import cldb.debugger.motion.RemainingMotion;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.files.RunFiles;
import cldb.platform.host.HostException;
import cldb.platform.host.HostSession;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.recording.Recording;
import cldb.platform.stack.Symbolizers;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Debugger}: the breakpoints, which last, and one run after another. */
public final class DebugSession implements Debugger {
  private final Workspace workspace;
  private volatile @Nullable Run run;
  private volatile @Nullable HostSession host;
  private volatile @Nullable LaunchConfig loneConfig;
  private volatile @Nullable Path recordingFolder;
  private volatile BufferCopies copies = new BufferCopies();
  private volatile boolean closed;

  /** A debugger that tells {@code events} what happens. */
  public DebugSession(Consumer<DebugEvent> events) {
    workspace = Workspace.telling(events);
  }

  @Override
  public Breakpoints breakpoints() {
    return workspace.breakpoints();
  }

  @Override
  public void start(Target target, DebugSettings settings) {
    if (settings.record() != null
        && !(target instanceof Target.Host || target instanceof Target.Attach)) {
      throw new DebugException("only the run of a host program can be recorded");
    }
    try {
      switch (target) {
        case Target.Recorded(Path folder) -> startReplay(Recording.open(folder), settings);
        case Target.Host program ->
            startHost(settings, (next, device) -> host = HostTarget.start(program, next, device));
        case Target.Attach attach ->
            startHost(settings, (next, device) -> host = HostTarget.listen(attach, next, device));
        case Target.KernelFile(Path file) -> startKernel(LaunchFile.read(file), settings);
        case Target.Kernel(JsonObject attributes, Path base) ->
            startKernel(LaunchFile.fromRequest(attributes, base), settings);
      }
    } catch (DebugException e) {
      throw e;
    } catch (HostException | ExplainedFailure e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Optional<Stop> currentStop() {
    return Optional.ofNullable(run).flatMap(Run::currentStop).map(Stop.class::cast);
  }

  @Override
  public void resume(Motion motion) {
    ((HeldStop) stop()).leave(motion);
  }

  @Override
  public void pause() {
    running().pause();
  }

  @Override
  public List<DebugThread> threads() {
    // The stopped thread's name says which launch it is in.
    Optional<DebugThread> stopped = currentStop().map(Stop::thread);
    return workspace.threads().all().stream()
        .map(
            thread ->
                stopped
                    .filter(named -> named.id() == thread.id() && named.pinned() == thread.pinned())
                    .orElse(thread))
        .toList();
  }

  @Override
  public void pin(WorkItemId workItem, boolean pinned) {
    workspace.threads().pin(workItem, pinned);
  }

  @Override
  public List<Source> sources() {
    return workspace.sources().all();
  }

  @Override
  public Optional<HostSession> host() {
    return Optional.ofNullable(host);
  }

  @Override
  public boolean isRunning() {
    return Optional.ofNullable(run).filter(latest -> !latest.isAbandoned()).isPresent();
  }

  @Override
  public boolean isAttached() {
    return Optional.ofNullable(run).filter(Run::isAttached).isPresent();
  }

  @Override
  public RunOutline outline() {
    Run latest = run;
    return latest == null
        ? new RunOutline(List.of(), Optional.empty())
        : latest.position().outline();
  }

  @Override
  public boolean hasEdit(Path file) {
    return running().programs().hasEdit(file);
  }

  @Override
  public boolean reload() {
    var held = (HeldStop) stop();
    Run current = running();
    if (current.position().isInThePast()) {
      throw new DebugException(RunPosition.READ_ONLY);
    }
    current.programs().prepareReload();
    if (held instanceof KernelStop) {
      held.leave(Motion.Simple.RELOAD);
      return true;
    }
    current.programs().reload();
    return false;
  }

  @Override
  public Buffers buffers() {
    Run latest = run;
    if (latest == null || latest.isMoving()) {
      throw new DebugException("buffers can be seen at a stop, or when the program has ended");
    }
    return latest.position().buffersShown().orElse(latest.buffers());
  }

  @Override
  public BufferCopies copies() {
    return copies;
  }

  @Override
  public Motion toWriter(RunBuffer buffer, long offset, long bytes) {
    WatchedPlace place = workspace.places().ofRun(buffer, offset, bytes);
    if (stop() instanceof KernelStop inKernel && inKernel.has(place)) {
      return new Motion.Writer(place);
    }
    return new Motion.ToBookmark(
        new RemainingMotion.Writer(
            place, buffer.contents().get(), offset, bytes, null, buffer.memory()));
  }

  @Override
  public RunFiles inputs() {
    RunFiles files =
        Optional.ofNullable(loneConfig)
            .map(config -> config.inputs(List.of()))
            .orElseGet(RunFiles::new);
    Optional.ofNullable(recordingFolder)
        .map(Recording::files)
        .orElse(List.of())
        .forEach(file -> files.reads(file, "a part of the recording"));
    return files;
  }

  @Override
  public void terminate() {
    Optional.ofNullable(run).ifPresent(Run::terminate);
  }

  @Override
  public synchronized void close() {
    closed = true;
    Optional.ofNullable(run).ifPresent(Run::detach);
    forgetResults();
    // The views ask for the host's lines after its end, which starts the tools again.
    Symbolizers.closeAll();
  }

  /** Excludes {@link #close}, which would miss a host that is only starting. */
  private synchronized void startHost(DebugSettings settings, Run.Starter starter)
      throws HostException {
    makeWay(true);
    run =
        Run.start(
            workspace,
            settings,
            (next, device) -> {
              next.position().keepHistory();
              next.recording().begin(next, device);
              recordingFolder = next.recording().folder().orElse(null);
              starter.start(next, device);
            });
  }

  private synchronized void startReplay(Recording recording, DebugSettings settings) {
    if (settings.device() != null) {
      throw new DebugException("a recording is replayed on the engine, and takes no device");
    }
    if (settings.profile().isGiven()) {
      throw new DebugException(
          "a recording plays the device that it was made with, and takes no 'like', 'subGroupSize' or 'chaos'");
    }
    makeWay(true);
    recordingFolder = recording.folder();
    Run next = Run.withoutDevice(workspace, settings);
    next.position().keepHistory();
    run = next;
    RecordingTarget.start(recording, next);
  }

  private void startKernel(LaunchConfig config, DebugSettings settings) throws HostException {
    run = KernelTarget.start(config, settings, workspace, () -> makeWay(false));
    loneConfig = config;
    if (closed) {
      close();
    }
  }

  /** Ends the run that is going, and forgets what belonged to it. */
  private void makeWay(boolean forHost) {
    if (closed) {
      throw new DebugException("the session has ended");
    }

    terminate();
    forgetResults();
    copies = new BufferCopies();
    loneConfig = null;
    host = null;
    recordingFolder = null;
    workspace.breakpoints().startRun();
    workspace.threads().startRun(forHost);
  }

  private void forgetResults() {
    Optional.ofNullable(run).map(Run::buffers).ifPresent(RunBuffers::close);
  }

  private Run running() {
    return Optional.ofNullable(run)
        .orElseThrow(() -> new DebugException("the program is not running"));
  }
}
