package cldb.engine;

import cldb.engine.builtins.Builtins;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.lower.Lowering;
import cldb.frontend.Compiler;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.TranslationUnit;
import cldb.frontend.tree.Variable;
import java.util.List;
import java.util.Optional;

/**
 * A built program, with its own global variables. Functions are lowered when first needed. Safe for
 * many threads.
 */
public final class Program {
  private final TranslationUnit unit;
  private final VariableTable variables = new VariableTable();
  private final Lowering lowering;
  private final List<Kernel> kernels;

  public Program(TranslationUnit unit) {
    this.unit = unit;
    this.lowering = new Lowering(variables);
    this.kernels = unit.kernels().stream().map(kernel -> new Kernel(this, kernel)).toList();
  }

  /** A compiler that knows the engine's built-in functions. */
  public static Compiler compiler() {
    return new Compiler(Builtins.library());
  }

  public TranslationUnit unit() {
    return unit;
  }

  public VariableTable variables() {
    return variables;
  }

  public List<Kernel> kernels() {
    return kernels;
  }

  public Optional<Kernel> kernel(String name) {
    return kernels.stream().filter(kernel -> kernel.name().equals(name)).findFirst();
  }

  /** Always the same object for one definition. */
  public synchronized Function function(FunctionDefinition definition) {
    return lowering.function(definition);
  }

  /** Lowers an expression that was compiled in the scope of a statement of {@code frame}. */
  public synchronized CompiledExpression expression(DebugExpression expression, Function frame) {
    return lowering.expression(expression, frame);
  }

  /** Where a variable that is in scope in {@code frame} lives. */
  public synchronized Location locate(Variable variable, Function frame) {
    Location inFrame = frame.locate(variable);
    return inFrame != null ? inFrame : new Location.InMemory(lowering.programVariable(variable));
  }
}
