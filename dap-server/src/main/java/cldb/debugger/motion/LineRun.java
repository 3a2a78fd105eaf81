package cldb.debugger.motion;

import cldb.debugger.source.SourceMap;
import cldb.engine.bytecode.Statement;
import java.util.HashSet;
import java.util.Set;

/**
 * The statements that one step passes over: those of one line in one call, each at most once. So a
 * step leaves a line of several statements, but stops at each turn of a loop on one line.
 */
final class LineRun {
  private final SourceMap sources;
  private final Statement first;
  private final int depth;
  private final Set<Statement> passed = new HashSet<>();

  LineRun(SourceMap sources, Statement first, int depth) {
    this.sources = sources;
    this.first = first;
    this.depth = depth;
    passed.add(first);
  }

  /** Takes the next statement in, if it belongs. */
  boolean extendWith(Statement statement, int itsDepth) {
    return itsDepth == depth
        && sources.shareLine(statement.span(), first.span())
        && passed.add(statement);
  }
}
