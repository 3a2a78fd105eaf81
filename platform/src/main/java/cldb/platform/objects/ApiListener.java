package cldb.platform.objects;

import cldb.engine.fault.CheckKind;
import cldb.platform.hazards.Depth;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;

/**
 * Hears what a host does with the API. Calls come on many threads, with no lock of the API held,
 * and each may block: the host's thread, or the command, waits.
 */
public interface ApiListener {
  /** How far launches may overlap. */
  enum Launching {
    ONE_AT_A_TIME,
    /** One at a time in each process. */
    BY_PROCESS,
    /** By process, and all on the real device, where they may still run when they have returned. */
    QUEUED_ON_DEVICE
  }

  /** It is the same from the host's start on. */
  default Launching launching() {
    return Launching.ONE_AT_A_TIME;
  }

  /** Where the host's commands are logged. It is the same at each call. */
  default RunLog log() {
    return new RunLog();
  }

  /** How hard {@code data-race} or {@code uninitialized} looks between commands just now. */
  default Depth depthOf(CheckKind kind) {
    return Depth.SPOTS;
  }

  /** Whether launches run other code than the host has built, as after a debugger's reload. */
  default boolean hasReplaced(BuiltProgram program) {
    return false;
  }

  /** A build or a link has made an executable. */
  default void programBuilt(BuiltProgram program) {}

  /** A program that {@link #programBuilt} announced is gone, or is being built anew. */
  default void programReleased(BuiltProgram program) {}

  /** Runs a launch to its end. */
  void launch(PendingLaunch launch);

  /** A process has ended while a launch of this kernel was running, or next in its queue. */
  default void launchAbandoned(String kernelName) {}

  /**
   * Comes for every occurrence of a problem, before the call returns; the first has a count of 1.
   * Leaks come when a process ends.
   */
  void problem(Problem problem);
}
