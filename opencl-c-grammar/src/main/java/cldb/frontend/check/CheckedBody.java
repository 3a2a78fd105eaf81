package cldb.frontend.check;

import cldb.frontend.link.SideEffects;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the code that is being checked belongs to, and what that code has been seen to need. */
final class CheckedBody {
  /** Why code is checked. */
  enum Purpose {
    PROGRAM,
    /** The operand of {@code sizeof} or {@code typeof}, which leaves no trace. */
    TYPE_ONLY,
    /** A debugger's expression, which must not change the program that it looks at. */
    DEBUGGER
  }

  final Purpose purpose;

  /** Null at file scope. */
  final @Nullable FunctionDefinition function;

  final List<Variable> variables = new ArrayList<>();

  final SideEffects effects = new SideEffects();

  final JumpChecker jumps = new JumpChecker();

  boolean hasReturn;

  CheckedBody(Purpose purpose, @Nullable FunctionDefinition function) {
    this.purpose = purpose;
    this.function = function;
  }
}
