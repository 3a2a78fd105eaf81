package cldb.platform.recording;

import cldb.platform.programs.BuiltProgram;

/** Hears what a replay has to tell beside its commands, on the thread that drives it. */
public interface ReplayListener {
  /** Comes before the program's first launch. */
  default void programBuilt(BuiltProgram program) {}

  /** The host released the program here. */
  default void programReleased(BuiltProgram program) {}

  /** What a kernel prints. Any thread may call it. */
  default void print(byte[] text) {}

  /** A remark for the user. None comes twice. */
  default void note(String message) {}
}
