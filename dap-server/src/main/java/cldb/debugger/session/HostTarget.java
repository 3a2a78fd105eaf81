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
import cldb.platform.sources.SourceNames;
import cldb.platform.trace.Problem;
import cldb.platform.trace.Trace;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A host program under the debugger, which also stops at failed calls. */
final class HostTarget implements HostListener, Debuggee {
  private final Run run;
  private final Workspace workspace;
  private final @Nullable RealDevice device;
  private final boolean owned;

  /** The kernel files on the host's command line. */
  private List<String> kernelFiles = List.of();

  private final HostMistakes mistakes;
  private volatile @Nullable HostSession session;
  private volatile boolean connected;

  private HostTarget(Run run, @Nullable RealDevice device, boolean owned) {
    this.run = run;
    this.workspace = run.workspace();
    this.device = device;
    this.owned = owned;
    this.mistakes = new HostMistakes(run);
  }

  static HostSession start(Target.Host host, Run run, @Nullable RealDevice device)
      throws HostException {
    var target = new HostTarget(run, device, true);
    target.kernelFiles =
        host.command().stream()
            .filter(word -> word.endsWith(".cl"))
            .map(
                word ->
                    new File(word).isAbsolute()
                        ? word
                        : new File(host.cwd().toFile(), word).getPath())
            .toList();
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
    return mistakes.depthOf(kind);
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
    SourceNames.suggestFiles(built.inputs(), kernelFiles);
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
      // Ended first, so that it prints no complaint about a call that failed for that reason.
      HostSession ending = session;
      if (owned && ending != null && run.isAbandoned()) {
        ending.terminate();
      }
      throw e; // a host that lives on must not take this launch as done
    }
  }

  @Override
  public void problem(Problem problem) {
    mistakes.report(problem);
  }

  @Override
  public void exited(HostExit exit) {
    if (!run.isAbandoned()) {
      tellOf(exit);
      if (exit.crash().isEmpty()) {
        mistakes.stopAtLeaks();
      }
    }
    run.finish(exit.code(), exit.usedPlatform());
  }

  @Override
  public boolean kill() {
    session().terminate();
    return owned || connected;
  }

  @Override
  public boolean isAttached() {
    return !owned && connected;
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

  private void tellOf(HostExit exit) {
    if (exit.crash().isPresent()) {
      workspace.note(exit.crash().get());
    } else if (!exit.usedPlatform()) {
      workspace.note(exit.whyUnused());
    } else if (exit.code() != 0) {
      workspace.note(DebugEvent.Channel.PREVIEW, "the host ended with exit code " + exit.code());
    }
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
