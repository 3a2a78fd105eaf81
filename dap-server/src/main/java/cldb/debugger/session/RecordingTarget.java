package cldb.debugger.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.debugger.DebugEvent;
import cldb.engine.fault.CheckKind;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.hazards.Depth;
import cldb.platform.log.PendingLaunch;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.recording.Recording;
import cldb.platform.recording.Replay;
import cldb.platform.recording.ReplayListener;
import cldb.platform.report.InternalErrors;
import cldb.platform.trace.Problem;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A recording under the debugger. Its exit codes are those of {@code cldb run}. */
final class RecordingTarget implements Debuggee, ReplayListener {
  private static final int FAILED = 1;

  private final Run run;
  private final Workspace workspace;
  private final HostMistakes mistakes;
  private final Replay replay;
  private volatile @Nullable PendingLaunch latest;

  private RecordingTarget(Recording recording, Run run) {
    this.run = run;
    this.workspace = run.workspace();
    this.mistakes = new HostMistakes(run);
    this.replay = new Replay(recording, run.runner().log(), this);
  }

  static void start(Recording recording, Run run) {
    var target = new RecordingTarget(recording, run);
    run.begin(target);
    Thread.ofPlatform().name("cldb-replay").daemon().start(target::runToEnd);
  }

  private void runToEnd() {
    int exitCode = FAILED;
    try {
      replay.play(this::launch);
      mistakes.stopAtLeaks();
      exitCode = run.reports().hasFaults() ? FAILED : 0;
    } catch (CancellationException | ExplainedFailure e) {
      if (!run.isAbandoned()) {
        workspace.note(String.valueOf(e.getMessage()));
      }
    } catch (RuntimeException | Error e) {
      workspace.note(InternalErrors.describe("replaying launch " + replay.latestLaunch(), e));
    } finally {
      // A stop between launches may still be showing the memory.
      run.betweenStops(() -> true);
      replay.close();
      run.finish(run.isAbandoned() ? Run.TERMINATED : exitCode, true);
    }
  }

  private void launch(PendingLaunch launch) {
    latest = launch;
    workspace.threads().launchStacks().add(launch.number(), launch.origin().stack());
    run.runner().run(launch);
  }

  @Override
  public void programBuilt(BuiltProgram built) {
    if (built.onEngine().isPresent()) {
      run.programs().load(built);
    }
  }

  @Override
  public void programReleased(BuiltProgram built) {
    run.programs().unload(built);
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
  public void problem(Problem problem) {
    mistakes.report(problem);
  }

  @Override
  public void print(byte[] text) {
    workspace.print(DebugEvent.Channel.STDOUT, new String(text, UTF_8));
  }

  @Override
  public void note(String message) {
    workspace.note(message);
  }

  @Override
  public boolean kill() {
    replay.stop();
    Optional.ofNullable(latest).ifPresent(PendingLaunch::cancel);
    return true;
  }

  @Override
  public boolean isOwned() {
    return true;
  }
}
