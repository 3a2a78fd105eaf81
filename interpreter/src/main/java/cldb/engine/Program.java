package cldb.engine;

import cldb.engine.builtins.Builtins;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.lower.Lowering;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.frontend.Compiler;
import cldb.frontend.profile.Profile;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.TranslationUnit;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A built program, with its own global variables. Functions are lowered when first needed. Safe for
 * many threads.
 */
public final class Program {
  private final TranslationUnit unit;
  private final VariableTable variables = new VariableTable();
  private final AllocationIds ids;
  private final int firstVariableId;
  private final Lowering lowering;
  private final List<Kernel> kernels;

  /** A program that is alone in its run. */
  public Program(TranslationUnit unit) {
    this(unit, new AllocationIds());
  }

  /** Its variables get their ids at once, so these do not depend on what is lowered first. */
  public Program(TranslationUnit unit, AllocationIds ids) {
    this.unit = unit;
    this.ids = ids;
    this.firstVariableId = ids.addVariables(unit.variables().stream().map(Variable::name).toList());
    Map<Variable, Integer> runIds = new HashMap<>();
    for (int i = 0; i < unit.variables().size(); i++) {
      runIds.put(unit.variables().get(i), firstVariableId + i);
    }
    this.lowering = new Lowering(variables, runIds, unit.profile());
    this.kernels = unit.kernels().stream().map(kernel -> new Kernel(this, kernel)).toList();
  }

  /** A compiler that knows the engine's built-in functions. */
  public static Compiler compiler() {
    return new Compiler(Builtins.library());
  }

  public TranslationUnit unit() {
    return unit;
  }

  /** The device that the engine plays when it runs this program. */
  public Profile profile() {
    return unit.profile();
  }

  public VariableTable variables() {
    return variables;
  }

  /** Those of the run that the program is part of. */
  public AllocationIds ids() {
    return ids;
  }

  /** The id of the first program-scope variable; the others follow it. */
  public int firstVariableId() {
    return firstVariableId;
  }

  /** Lets later programs of the run have the ids of its variables. Call it once. */
  public void releaseIds() {
    for (int i = 0; i < unit.variables().size(); i++) {
      ids.release(firstVariableId + i);
    }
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

  /** The program-scope variables that kernels can change, with their bytes. */
  public synchronized Map<Variable, Buffer> globalVariables() {
    Map<Variable, Buffer> storages = new LinkedHashMap<>();
    for (Variable variable : unit.variables()) {
      if (variable.space() == AddressSpace.GLOBAL) {
        storages.put(
            variable, Objects.requireNonNull(lowering.programVariable(variable).storage()));
      }
    }
    return storages;
  }

  /** Where the one of its {@link #globalVariables} begins that has these bytes. */
  public synchronized Optional<Long> pointerTo(Buffer storage) {
    return globalVariables().entrySet().stream()
        .filter(variable -> variable.getValue().equals(storage))
        .findFirst()
        .map(variable -> lowering.programVariable(variable.getKey()).pointer().bits());
  }
}
