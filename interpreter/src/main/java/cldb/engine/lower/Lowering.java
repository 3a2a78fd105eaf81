package cldb.engine.lower;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.memory.ResourceException;
import cldb.frontend.DeepStack;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Lowers the parts of one program as they are asked for. For one thread at a time. */
public final class Lowering {
  private final VariableTable table;
  private final Map<FunctionDefinition, Function> functions = new HashMap<>();
  private final Map<Variable, MemoryVariable> programVariables = new HashMap<>();

  public Lowering(VariableTable table) {
    this.table = table;
  }

  /** Lowers a function and all that it calls. Always the same object for one definition. */
  public Function function(FunctionDefinition definition) {
    Function known = functions.get(definition);
    return known != null ? known : onDeepStack(() -> callee(definition));
  }

  /** Lowers an expression that was compiled in the scope of a statement of {@code frame}. */
  public CompiledExpression expression(DebugExpression expression, Function frame) {
    return onDeepStack(() -> DebugExpressions.lower(this, expression, frame));
  }

  /** The memory of a global or constant variable, which holds its first value when it is new. */
  public MemoryVariable programVariable(Variable variable) {
    MemoryVariable known = programVariables.get(variable);
    return known != null ? known : onDeepStack(() -> storageOf(variable));
  }

  /** The front end limits how deeply one function nests, but not how long a chain of calls is. */
  private static <T> T onDeepStack(Supplier<T> work) {
    try {
      return DeepStack.call(work);
    } catch (StackOverflowError e) {
      throw new ResourceException("the program's chain of calls is too long");
    }
  }

  VariableTable table() {
    return table;
  }

  Function callee(FunctionDefinition definition) {
    Function function = functions.get(definition);
    if (function == null) {
      function = Calls.lowerBody(this, definition);
      functions.put(definition, function);
    }
    return function;
  }

  MemoryVariable storageOf(Variable variable) {
    MemoryVariable memory = programVariables.get(variable);
    if (memory == null) {
      memory =
          table.declare(variable.name(), variable.type(), variable.space(), variable.alignment());
      // Entered first, because an initializer may point at its own variable.
      programVariables.put(variable, memory);
      if (variable.initializer().isPresent()) {
        StaticData.fill(this, memory, variable.initializer().get(), variable.span());
      }
    }
    return memory;
  }
}
