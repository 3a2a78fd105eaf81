package cldb.engine.loops;

import cldb.engine.bytecode.CompiledExpression;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where compiled loops must hand back to the interpreter.
 *
 * @param gates by pc, the breakpoints of each trapped statement
 * @param call the pc of a call whose return is trapped, if any
 */
public record Traps(Map<Integer, List<Gate>> gates, int call) {
  /**
   * One breakpoint at a statement.
   *
   * @param counter its number for {@link Hits}, or {@link #UNCOUNTED} if each hit matters
   */
  public record Gate(@Nullable CompiledExpression condition, int counter) {
    public static final int UNCOUNTED = -1;
  }

  /** The counts of breakpoints that do not stop at each hit. */
  public interface Hits {
    boolean stopsAtNext(int counter);

    void count(int counter);
  }
}
