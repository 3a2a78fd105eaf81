package cldb.debugger.value;

import cldb.debugger.program.DebugProgram;
import cldb.engine.replay.EvaluationException;
import cldb.engine.replay.Execution;

/** The way to a launch that stands still. It refuses once the launch has moved on. */
public interface StoppedAccess {
  /** Something to find out from, or do to, a launch. */
  @FunctionalInterface
  interface Look<S, T> {
    T at(S subject) throws EvaluationException;
  }

  DebugProgram program();

  DataPlaces places();

  /** Looks, with the launch held still. A failed evaluation becomes a {@link DebugException}. */
  <T> T look(Look<Execution, T> look);

  /** Throws if the user may not change the launch's state. */
  default void requireEditable() {}

  /** Tells that the user has changed the launch's state. */
  void edited();
}
