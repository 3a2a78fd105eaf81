package cldb.platform.log;

import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;

/**
 * Hears each command of a run, on the thread that runs it. Calls to the listeners of one log never
 * overlap, and {@link #starting} comes in the order of the entries.
 */
public interface RunListener {
  /**
   * Whether no other command may run between an entry's start and its end, so that repeating the
   * entries in their order gives what happened. {@link LoggedCommand.Create} and {@link
   * LoggedCommand.Release} still come at any time.
   */
  default boolean needsOneAtATime() {
    return false;
  }

  /** A host has made an executable. It may come on any thread, at any time. */
  default void programBuilt(BuiltProgram program) {}

  /** A host's executable is gone. It may come on any thread, at any time. */
  default void programReleased(BuiltProgram program) {}

  /** A host has made a mistake. It may come on any thread, at any time. */
  default void problem(Problem problem) {}

  /** Memory is as the command finds it. */
  default void starting(Entry entry) {}

  /**
   * Memory is as the command leaves it.
   *
   * @param completed false if it failed or was cancelled, perhaps half done
   */
  default void ended(Entry entry, boolean completed) {}
}
