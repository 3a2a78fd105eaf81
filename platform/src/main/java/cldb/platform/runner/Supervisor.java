package cldb.platform.runner;

import cldb.platform.log.PendingLaunch;

/** Watches over the launches of a run: the debugger, or {@link Unattended} where there is none. */
public interface Supervisor {
  /** Whether a launch that a real device could run should come to the engine. */
  boolean wantsEngine(PendingLaunch launch);

  /** Runs a launch on the engine, and reports its faults. */
  void runOnEngine(PendingLaunch launch);

  /** Hears of a launch that goes to the device though it was wanted on the engine. */
  void onlyDeviceCompiles(PendingLaunch launch);

  /** Runs a launch on the real device. */
  default void runOnDevice(PendingLaunch launch) {
    launch.runOnDevice();
  }
}
