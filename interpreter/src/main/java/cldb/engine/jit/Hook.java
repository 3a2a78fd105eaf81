package cldb.engine.jit;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call of the monitor that is compiled in before a statement.
 *
 * @param expression when absent, the monitor hears of every visit
 * @param isCondition whether the expression says when to call, or gives the value to pass
 */
public record Hook(
    int id, Statement statement, @Nullable CompiledExpression expression, boolean isCondition) {

  /**
   * Whether compiled code can evaluate an expression in passing. It must only read, and have no
   * loop, since compiled code neither counts its steps nor leaves it at a fault.
   */
  public static boolean accepts(CompiledExpression expression) {
    for (Function function : expression.code().reachable()) {
      if (!function.memory().isEmpty()) {
        return false;
      }
      Set<Label> passed = new HashSet<>();
      for (Instruction instruction : function.code()) {
        if (instruction instanceof Label label) {
          passed.add(label);
        }
        boolean unfit =
            switch (instruction) {
              case Instruction.Terminator jump ->
                  !Collections.disjoint(passed, Instructions.destinations(jump));
              case Instruction.Store _, Instruction.Copy _, Instruction.Atomic _ -> true;
              case Instruction.Barrier _ -> true;
              case Instruction.Invoke invoke -> invoke.operation().isContextual();
              default -> false;
            };
        if (unfit) {
          return false;
        }
      }
    }
    return true;
  }
}
