package cldb.platform.compare;

import cldb.engine.Settings;
import cldb.engine.fault.Spots;
import cldb.engine.run.PlainRun;
import cldb.platform.log.RunLog;
import cldb.platform.recording.Recording;
import cldb.platform.recording.Replay;
import cldb.platform.recording.ReplayListener;
import cldb.platform.recording.ReplayedLaunch;

/** One of two recordings that are played in step. */
final class RecordedSide implements AutoCloseable {
  private static final Settings UNCHECKED = Settings.defaults().without(Spots.KINDS);

  final String name;
  final HostTraffic traffic = new HostTraffic();
  final Replay replay;

  RecordedSide(Recording recording) {
    var log = new RunLog();
    log.listen(traffic);
    name = recording.folder().toString();
    replay = new Replay(recording, log, new ReplayListener() {});
  }

  /** Gives a launch the results that it had, the quickest way. Variables are never recorded. */
  static void run(ReplayedLaunch launch) {
    if (launch.kernel().isEmpty() || (launch.hasOutputs() && !launch.program().keepsVariables())) {
      launch.runOnDevice();
    } else {
      launch.runOnEngine(given -> new PlainRun(given, UNCHECKED, _ -> {}).run());
    }
  }

  @Override
  public void close() {
    replay.close();
  }
}
