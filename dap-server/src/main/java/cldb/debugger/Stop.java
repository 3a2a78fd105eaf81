package cldb.debugger;

import cldb.engine.fault.Check;
import cldb.platform.report.Suppression;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The target at rest. A stop and all it hands out die when the target resumes. */
public interface Stop {
  /** Why the target stopped. */
  enum Reason {
    ENTRY,
    BREAKPOINT,
    FUNCTION_BREAKPOINT,
    DATA_BREAKPOINT,
    STEP,
    PAUSE,
    FAULT,
    /** A move to another work-item or to a store. */
    JUMP
  }

  /**
   * A failed check: its kind, and what happened.
   *
   * @param silencer the rule that silences it, and its like at the same place
   * @param finding a kernel's fault, in its parts
   */
  record Fault(Check kind, String message, Suppression silencer, @Nullable RunFinding finding) {}

  Reason reason();

  /** What the user should know about this stop, such as that a path parted here. */
  Optional<String> note();

  /** Whether the run has gone on from here, so that nothing can be changed. */
  boolean isPast();

  /** Whether the last motion could not be made. The note then says why. */
  boolean hasStayed();

  /** Present when {@link Motion.Origin} has led here. The note is its text. */
  Optional<Way> way();

  /** Present when the reason is {@code FAULT}. */
  Optional<Fault> fault();

  /** The ids of the breakpoints that were hit. */
  List<Integer> breakpoints();

  /** The thread that stopped. */
  DebugThread thread();

  /** A thread's calls, innermost first. A thread that is in no call has one frame that says so. */
  List<CallFrame> frames(int threadId);

  /** The stopped thread's calls, innermost first. */
  default List<CallFrame> frames() {
    return frames(thread().id());
  }

  /**
   * A thread's {@link #frames}, and below them the host's calls that led here. The first look at
   * those reads the host's debug info.
   */
  List<CallFrame> stack(int threadId);

  /** The stopped launch. A stop in a host's API call has none, and throws. */
  StoppedLaunch launch();
}
