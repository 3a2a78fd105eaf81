package cldb.cli;

import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.platform.capture.Captures;
import cldb.platform.hazards.Depth;
import cldb.platform.log.PendingLaunch;
import cldb.platform.recording.Recording;
import cldb.platform.recording.Replay;
import cldb.platform.recording.ReplayListener;
import cldb.platform.report.Reporter;
import cldb.platform.runner.LaunchRunner;
import cldb.platform.runner.Unattended;
import cldb.platform.trace.Problem;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays a recording to its end for {@code cldb run}. */
final class RecordingRun implements ReplayListener {
  private final Settings settings;
  private final Reporter reporter;
  private final LaunchRunner runner;
  private final Set<String> notes = new HashSet<>();
  private volatile @Nullable PendingLaunch latest;

  RecordingRun(RunOptions options, Reporter reporter, @Nullable Captures captures) {
    this.settings = options.settings();
    this.reporter = reporter;
    runner =
        new LaunchRunner(
            new Unattended(
                settings,
                true,
                (launch, faults) ->
                    reporter.faults(
                        launch, Objects.requireNonNull(latest).origin().stack(), faults),
                this::note),
            false,
            captures);
  }

  void play(Recording recording, Interruption interruption) {
    try (var replay = new Replay(recording, runner.log(), this)) {
      replay.play(
          launch -> {
            latest = launch;
            interruption.during(() -> runner.run(launch), launch::cancel);
          });
      long count = replay.latestLaunch();
      note("replayed " + count + (count == 1 ? " launch" : " launches"));
    }
  }

  @Override
  public Depth depthOf(CheckKind kind) {
    return Depth.of(kind, settings);
  }

  @Override
  public void problem(Problem problem) {
    reporter.problem(problem);
  }

  @Override
  public void print(byte[] text) {
    StandardStreams.print(text);
  }

  @Override
  public synchronized void note(String message) {
    if (notes.add(message)) {
      StandardStreams.note(message);
    }
  }
}
