package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.debugger.Target;
import cldb.engine.fault.CheckKind;
import cldb.frontend.profile.Profile;
import cldb.platform.executor.RealDevice;
import cldb.platform.hazards.Depth;
import cldb.platform.host.HostException;
import cldb.platform.host.HostExit;
import cldb.platform.host.HostListener;
import cldb.platform.host.HostSession;
import cldb.platform.host.HostSettings;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;
import cldb.platform.trace.Trace;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A host program under the debugger, which also stops at failed calls. */
final class HostTarget implements HostListener, Debuggee {
  private final Run run;
  private final Workspace workspace;
  private final @Nullable RealDevice device;
  private final boolean owned;

  private final List<Problem> leaks = new CopyOnWriteArrayList<>();
  private volatile @Nullable HostSession session;
  private volatile boolean connected;

  private HostTarget(Run run, @Nullable RealDevice device, boolean owned) {
    this.run = run;
    this.workspace = run.workspace();
    this.device = device;
    this.owned = owned;
  }

  static HostSession start(Target.Host host, Run run, @Nullable RealDevice device)
      throws HostException {
    var target = new HostTarget(run, device, true);
    return target.begin(host.start(target.hostSettings(), target));
  }

  static HostSession listen(Target.Attach attach, Run run, @Nullable RealDevice device)
      throws HostException {
    var target = new HostTarget(run, device, false);
    HostSession session =
        target.begin(HostSession.listen(attach.name(), target.hostSettings(), target));
    run.workspace()
        .note(
            "waiting for a host; start it with: cldb exec --attach "
                + attach.name()
                + " -- PROGRAM");
    return session;
  }

  private HostSession session() {
    return Objects.requireNonNull(session);
  }

  @Override
  public RunLog log() {
    return run.runner().log();
  }

  @Override
  public Depth depthOf(CheckKind kind) {
    Set<CheckKind> off = workspace.breakpoints().checkChoice().off();
    if (run.checks().contains(kind)) {
      return Depth.FULL;
    }
    return off.contains(kind) || off.contains(CheckKind.SPOT_CHECK) ? Depth.OFF : Depth.SPOTS;
  }

  @Override
  public boolean hasReplaced(BuiltProgram program) {
    return run.programs().isReloaded(program);
  }

  @Override
  public void connected(long pid) {
    connected = true;
  }

  @Override
  public void output(String text, boolean standardError) {
    workspace.print(standardError ? DebugEvent.Channel.STDERR : DebugEvent.Channel.STDOUT, text);
  }

  @Override
  public void programBuilt(BuiltProgram built) {
    // Beside a real device, a program is compiled a second time only if something may stop in it.
    if (device == null || (!run.settings().noDebug() && !workspace.breakpoints().isEmpty())) {
      run.programs().load(built);
      return;
    }
    workspace.breakpoints().postponeProgram();
    if (run.runner().keepsSources()) {
      built.compilation(); // now, while its headers are those that the host built with
    }
  }

  @Override
  public void programReleased(BuiltProgram built) {
    run.programs().unload(built);
  }

  @Override
  public void launch(PendingLaunch launch) {
    workspace.threads().launchStacks().add(launch.number(), launch.origin().stack());
    launch.onCancel(() -> noteCutShort(launch));
    try {
      run.runner().run(launch);
    } catch (CancellationException e) {
      // The host has ended or is being ended, so nobody waits for this launch.
    }
  }

  @Override
  public void problem(Problem problem) {
    if (workspace.breakpoints().checkChoice().silences(problem)) {
      return;
    }
    Optional.ofNullable(run.settings().reporter()).ifPresent(reporter -> reporter.problem(problem));
    if (problem.kind() == Problem.Kind.LEAK) {
      if (run.checks().contains(CheckKind.LEAK)) {
        workspace.note(DebugEvent.Channel.PREVIEW, problem.placedMessage());
        leaks.add(problem);
      }
      return;
    }
    if (problem.kind() == Problem.Kind.RACE) {
      race(problem);
      return;
    }
    boolean stops =
        problem.kind() == Problem.Kind.FAILED_CALL && run.checks().contains(CheckKind.API_ERROR);
    if (problem.count() == 1) {
      workspace.note(
          stops ? DebugEvent.Channel.PREVIEW : DebugEvent.Channel.CONSOLE, problem.placedMessage());
    }
    if (stops) {
      hold(HostStop.atFailedCall(run, problem), problem);
    }
  }

  /** Only the first race at a place stops, and none of a process that is gone. */
  private void race(Problem problem) {
    if (problem.count() > 1) {
      return;
    }
    boolean stops =
        !problem.call().equals(Problem.EXIT)
            && (run.checks().contains(CheckKind.DATA_RACE)
                || run.checks().contains(CheckKind.SPOT_CHECK));
    workspace.note(
        stops ? DebugEvent.Channel.PREVIEW : DebugEvent.Channel.CONSOLE, problem.message());
    if (stops) {
      hold(HostStop.atRace(run, problem), problem);
    }
  }

  private void hold(HostStop stop, Problem problem) {
    stop.setCaller(problem.stack());
    run.holdHost(stop);
  }

  @Override
  public void exited(HostExit exit) {
    if (!run.isAbandoned()) {
      exit.crash().ifPresent(workspace::note);
      if (!exit.usedPlatform()) {
        workspace.note(exit.whyUnused());
      }
    }
    if (!leaks.isEmpty()) {
      // The process is gone, but its trace can still be looked at.
      run.abandonStops();
      hold(HostStop.atLeaks(run, leaks), leaks.getFirst());
    }
    run.finish(exit.code(), exit.usedPlatform());
  }

  @Override
  public boolean kill() {
    session().terminate();
    return owned || connected;
  }

  @Override
  public boolean isOwned() {
    return owned;
  }

  @Override
  public Optional<Trace> trace() {
    return Optional.of(session().trace());
  }

  @Override
  public void release() {
    session().close();
  }

  private void noteCutShort(PendingLaunch launch) {
    if (!run.isAbandoned() && !run.settings().noDebug()) {
      workspace.note(
          "the host's process ended in the middle of kernel '%s', launch %d"
              .formatted(launch.kernelName(), launch.number()));
    }
  }

  private HostSettings hostSettings() {
    return new HostSettings(
        device,
        run.settings().profile().over(Profile.OWN),
        run.settings().traceFile(),
        !run.settings().noDebug());
  }

  private HostSession begin(HostSession started) {
    session = started;
    run.begin(this);
    return started;
  }
}
