package cldb.platform.recording;

import cldb.engine.fault.CheckKind;
import cldb.platform.hazards.Depth;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;

/** Hears what a replay has to tell beside its commands, on the thread that drives it. */
public interface ReplayListener {
  /** Comes before the program's first launch. */
  default void programBuilt(BuiltProgram program) {}

  /** The host released the program here. */
  default void programReleased(BuiltProgram program) {}

  /** How hard {@code uninitialized} looks between commands just now. */
  default Depth depthOf(CheckKind kind) {
    return Depth.OFF;
  }

  /** Whether launches run other code than was recorded, as after a debugger's reload. */
  default boolean hasReplaced(BuiltProgram program) {
    return false;
  }

  /** A mistake of the host's was found here, when the run was recorded. */
  default void problem(Problem problem) {}

  /** What a kernel prints. Any thread may call it. */
  default void print(byte[] text) {}

  /** A remark for the user. None comes twice. */
  default void note(String message) {}
}
