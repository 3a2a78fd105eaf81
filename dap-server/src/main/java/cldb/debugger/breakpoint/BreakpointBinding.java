package cldb.debugger.breakpoint;

import cldb.debugger.Position;
import cldb.debugger.program.CodePoint;
import cldb.engine.replay.Probe;
import java.util.Map;

/** What one breakpoint is in one program. */
sealed interface BreakpointBinding {
  /**
   * It stands at these statements: one for each function that holds its line, or each use of its
   * macro.
   */
  record Bound(Position position, Map<CodePoint, Probe.Point> points)
      implements BreakpointBinding {}

  /** The program has to do with it, but it cannot be hit there. */
  record Failed(String reason) implements BreakpointBinding {}

  /** Its file is not as the program was built from it. */
  record Outdated(String reason) implements BreakpointBinding {}

  /** The program holds its place, but its condition or log message does not compile there. */
  record Uncompilable(String reason) implements BreakpointBinding {}

  /** The program holds other lines of its file, which is a host's source. */
  record Outside() implements BreakpointBinding {}

  /** The program does not hold it. */
  record Absent() implements BreakpointBinding {}
}
