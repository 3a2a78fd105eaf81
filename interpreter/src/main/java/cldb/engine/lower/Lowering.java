package cldb.engine.lower;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.memory.ResourceException;
import cldb.frontend.DeepStack;
import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.profile.Profile;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** Lowers the parts of one program as they are asked for. For one thread at a time. */
public final class Lowering {
  final DeviceArithmetic arithmetic;
  final OptionalLong chaos;
  private final VariableTable table;
  private final Map<Variable, Integer> runIds;
  private final SequencedMap<FunctionDefinition, Function> functions = new LinkedHashMap<>();
  private final SequencedMap<Variable, MemoryVariable> programVariables = new LinkedHashMap<>();

  /** {@code runIds} are those of the program-scope variables. */
  public Lowering(VariableTable table, Map<Variable, Integer> runIds, Profile profile) {
    this.arithmetic = profile.dialect().arithmetic();
    this.chaos = profile.chaos();
    this.runIds = runIds;
    this.table = table;
  }

  /** Lowers a function and all that it calls. Always the same object for one definition. */
  public Function function(FunctionDefinition definition) {
    Function known = functions.get(definition);
    return known != null ? known : whollyOrNot(() -> callee(definition));
  }

  /** Lowers an expression that was compiled in the scope of a statement of {@code frame}. */
  public CompiledExpression expression(DebugExpression expression, Function frame) {
    return whollyOrNot(() -> DebugExpressionLowering.lower(this, expression, frame));
  }

  /** The memory of a global or constant variable, which holds its first value when it is new. */
  public MemoryVariable programVariable(Variable variable) {
    MemoryVariable known = programVariables.get(variable);
    return known != null ? known : whollyOrNot(() -> storageOf(variable));
  }

  /** Forgets all that a failure leaves half made, so that the next attempt fails alike. */
  private <T> T whollyOrNot(Supplier<T> work) {
    int functionsBefore = functions.size();
    int variablesBefore = programVariables.size();
    try {
      return onDeepStack(work);
    } catch (RuntimeException e) {
      truncate(functions, functionsBefore);
      truncate(programVariables, variablesBefore);
      throw e;
    }
  }

  private static void truncate(SequencedMap<?, ?> entries, int size) {
    while (entries.size() > size) {
      entries.pollLastEntry();
    }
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
      function = CallLowering.lowerBody(this, definition);
      functions.put(definition, function);
    }
    return function;
  }

  MemoryVariable storageOf(Variable variable) {
    MemoryVariable memory = programVariables.get(variable);
    if (memory == null) {
      memory = allocate(variable);
      // Entered first, because an initializer may point at its own variable.
      programVariables.put(variable, memory);
      if (variable.initializer().isPresent()) {
        StaticData.fill(this, memory, variable.initializer().get(), variable.span());
      }
    }
    return memory;
  }

  private MemoryVariable allocate(Variable variable) {
    try {
      Integer id = runIds.get(variable);
      return id != null
          ? table.declareAs(id, variable)
          : table.declare(variable.name(), variable.type(), variable.space(), variable.alignment());
    } catch (ResourceException e) {
      throw new ResourceException(
          variable.span() + ": variable '" + variable.name() + "' has no room: " + e.getMessage());
    }
  }
}
