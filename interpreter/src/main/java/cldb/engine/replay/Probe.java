package cldb.engine.replay;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.WorkItemId;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A breakpoint, as the engine sees it. It is compiled into the JVM tier's code, which is kept for
 * as long as the points' statements and conditions are the same objects; so keep those, and the
 * probe itself, from launch to launch.
 *
 * @param workItem the only work-item that hits it, if there is one
 * @param hits which hits give an event, by their number in the launch from 1; when absent all do,
 *     and none is counted
 */
public record Probe(
    List<Point> points, @Nullable WorkItemId workItem, @Nullable LongPredicate hits) {
  public Probe {
    points = List.copyOf(points);
  }

  /** Every visit to one statement, by one work-item or by all. */
  public static Probe at(Statement statement, @Nullable WorkItemId workItem) {
    return new Probe(List.of(new Point(statement, null)), workItem, null);
  }

  /** A statement, and a condition of type bool that was lowered for its function. */
  public record Point(Statement statement, @Nullable CompiledExpression condition) {}
}
