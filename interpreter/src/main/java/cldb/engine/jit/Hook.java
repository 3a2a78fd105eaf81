package cldb.engine.jit;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Statement;
import org.jspecify.annotations.Nullable;

/**
 * A call of the monitor that is compiled in before a statement.
 *
 * @param expression when absent, the monitor hears of every visit
 * @param isCondition whether the expression says when to call, or gives the value to pass
 */
public record Hook(
    int id, Statement statement, @Nullable CompiledExpression expression, boolean isCondition) {

  /** Whether an expression only reads, so that compiled code can evaluate it in passing. */
  public static boolean accepts(CompiledExpression expression) {
    for (Function function : expression.code().reachable()) {
      if (!function.memory().isEmpty()) {
        return false;
      }
      for (Instruction instruction : function.code()) {
        boolean acts =
            switch (instruction) {
              case Instruction.Store _, Instruction.Copy _, Instruction.Atomic _ -> true;
              case Instruction.Barrier _ -> true;
              case Instruction.Invoke invoke -> invoke.operation().isContextual();
              default -> false;
            };
        if (acts) {
          return false;
        }
      }
    }
    return true;
  }
}
