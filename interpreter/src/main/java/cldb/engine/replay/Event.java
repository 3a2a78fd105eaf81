package cldb.engine.replay;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.Fault;

/** Something that {@link Execution#workItem} does at {@link Execution#now}. */
public sealed interface Event {
  /** In a traced group: it is about to run a statement. */
  record Reached(Statement statement) implements Event {}

  /**
   * In a traced group: it has just returned from a function, and its frame shows the call.
   *
   * @param value the result as it would lie in memory; empty for void
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Returned(Function function, byte[] value) implements Event {}

  /** It is about to run a probe's statement, and passes the probe's tests. */
  record Hit(Probe probe) implements Event {}

  /** A probe's condition faulted or ran too long. That is not counted as a hit. */
  record ConditionFailed(Probe probe, String message) implements Event {}

  /** It has just read or written a watched place, and its frame still shows that line. */
  record Accessed(Watchpoint watchpoint, boolean isWrite) implements Event {}

  /**
   * A variable whose writes are watched has just begun a new life with no store: it was declared
   * with no value, or is a parameter of the call that begins. Its frames cannot be looked at.
   */
  record Began(Watchpoint watchpoint, boolean isParameter) implements Event {}

  /** It is about to fault. Going on from here reads zero, or drops the write. */
  record Faulted(Fault fault) implements Event {}
}
