package cldb.engine.replay;

import java.util.List;

/** Why a search ended. */
public sealed interface Outcome {
  /** At the events that were accepted, which all belong to one moment. */
  record Stopped(List<Event> events) implements Outcome {}

  /**
   * By {@link Execution#interrupt}. A forward search is then at a statement, not before where it
   * began; a backward one is where it began, unless a long way back there was interrupted too.
   */
  record Interrupted() implements Outcome {}

  /**
   * Nothing was found. A forward search is at its limit, or past the end of the launch; a backward
   * one is at its limit, or at the launch's first statement.
   */
  record Exhausted() implements Outcome {}
}
