package cldb.platform.runner;

import cldb.platform.capture.Captures;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import org.jspecify.annotations.Nullable;

/** The owner of one run: every launch goes through it, and every command through its log. */
public final class LaunchRunner {
  private final RunLog log = new RunLog();
  private final Supervisor supervisor;
  private final boolean hasDevice;
  private final @Nullable Captures captures;

  /** A runner for the engine alone, or with a real device beside it. */
  public LaunchRunner(Supervisor supervisor, boolean hasDevice, @Nullable Captures captures) {
    this.supervisor = supervisor;
    this.hasDevice = hasDevice;
    this.captures = captures;
  }

  /** The run's commands. */
  public RunLog log() {
    return log;
  }

  /** Whether launches may be saved, for which their headers must be read when they are built. */
  public boolean keepsSources() {
    return captures != null;
  }

  /** Runs a launch to its end. */
  public void run(PendingLaunch launch) {
    if (captures != null) {
      captures.offer(launch);
    }
    if (!hasDevice || supervisor.wantsEngine(launch)) {
      if (launch.kernel().isPresent()) {
        supervisor.runOnEngine(launch);
        return;
      }
      supervisor.onlyDeviceCompiles(launch);
    }
    if (captures != null) {
      captures.keepUpWith(launch);
    }
    supervisor.runOnDevice(launch);
  }
}
