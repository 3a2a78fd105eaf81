package cldb.debugger.program;

import cldb.debugger.DebugException;
import cldb.engine.Program;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Variable;
import java.util.IdentityHashMap;

/** A user's expression, checked in the scope of one statement. */
public final class Expression {
  private final Program program;
  private final Function frame;
  private final DebugExpression checked;
  private final IdentityHashMap<Expr, CompiledExpression> lowered = new IdentityHashMap<>();

  Expression(Program program, Function frame, DebugExpression checked) {
    this.program = program;
    this.frame = frame;
    this.checked = checked;
  }

  public Expr tree() {
    return checked.value();
  }

  public boolean changesState() {
    return checked.changesState();
  }

  /** Whether it makes objects of its own, which are gone once it has been evaluated. */
  public boolean hasTemporaries() {
    return checked.variables().stream()
        .anyMatch(variable -> variable.storage() == Variable.Storage.AUTOMATIC);
  }

  /** This expression, if it only looks. */
  public Expression requirePure() {
    if (changesState()) {
      throw new DebugException("the expression changes state, which only the console may do");
    }
    return this;
  }

  public CompiledExpression code() {
    return codeOf(tree());
  }

  /** The code of a part of the {@link #tree}. */
  public synchronized CompiledExpression codeOf(Expr part) {
    return lowered.computeIfAbsent(
        part,
        _ ->
            program.expression(
                new DebugExpression(part, checked.variables(), changesState()), frame));
  }
}
