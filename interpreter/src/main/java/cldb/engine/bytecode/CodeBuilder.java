package cldb.engine.bytecode;

import cldb.engine.fault.CheckKind;
import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes one {@link Function}. The methods that give an operand use a fresh register, or fold
 * constants; {@link #add} takes any instruction as it is.
 */
public final class CodeBuilder {
  final String name;
  final @Nullable FunctionDefinition definition;
  @Nullable Function original;
  final List<Register> parameters = new ArrayList<>();
  final List<Register> registers = new ArrayList<>();
  final List<Register> kept = new ArrayList<>();
  final List<Instruction> code = new ArrayList<>();
  final List<Site> sites = new ArrayList<>();
  final List<MemoryVariable> memory = new ArrayList<>();
  final Map<Variable, Location> variables = new HashMap<>();
  private final VariableTable table;
  private Site site;
  private DeviceArithmetic arithmetic = DeviceArithmetic.OWN;

  public CodeBuilder(
      String name, @Nullable FunctionDefinition definition, VariableTable table, Site start) {
    this.name = name;
    this.definition = definition;
    this.table = table;
    this.site = start;
  }

  /** Starts from a function's parameters, registers and variables, with no code. */
  public static CodeBuilder rewriting(Function function, VariableTable table) {
    CodeBuilder builder =
        new CodeBuilder(function.name(), function.definition(), table, function.sites().getFirst());
    builder.original = function.original();
    builder.parameters.addAll(function.parameters());
    builder.registers.addAll(function.registers());
    builder.kept.addAll(function.kept());
    builder.memory.addAll(function.memory());
    builder.variables.putAll(function.variables());
    return builder;
  }

  /** The code must end in a terminator, and each return must give values of these kinds. */
  public Function build(List<Kind> results) {
    if (!isTerminated()) {
      throw new IllegalStateException(name + " runs off its end");
    }
    return new Function(this, results);
  }

  public boolean isTerminated() {
    return !code.isEmpty() && code.getLast() instanceof Instruction.Terminator;
  }

  /** Sets the site of the instructions that follow. */
  public void at(Site next) {
    site = next;
  }

  public Site site() {
    return site;
  }

  /** The results that the code is to have where OpenCL leaves them open. */
  public DeviceArithmetic arithmetic() {
    return arithmetic;
  }

  public void play(DeviceArithmetic other) {
    arithmetic = other;
  }

  /** The code so far. */
  public List<Instruction> instructions() {
    return Collections.unmodifiableList(code);
  }

  public void replace(int index, Instruction instruction) {
    code.set(index, instruction);
  }

  public Site siteAt(int index) {
    return sites.get(index);
  }

  /** A fresh register with the value that an operand has before the instruction at this index. */
  public Register copyBefore(int index, Operand value) {
    Register copy = register(value.kind());
    code.add(index, new Instruction.Move(copy, value));
    sites.add(index, sites.get(index));
    return copy;
  }

  public Register register(Kind kind) {
    Register register = new Register(registers.size(), kind);
    registers.add(register);
    return register;
  }

  /** A fresh register that is the function's next parameter component. */
  public Register parameter(Kind kind) {
    Register register = register(kind);
    parameters.add(register);
    return register;
  }

  /** Makes a register the last parameter, and the last value of each return so far. */
  public void passThrough(Register register) {
    parameters.add(register);
    for (int at = 0; at < code.size(); at++) {
      if (code.get(at) instanceof Instruction.Return(List<Operand> values)) {
        List<Operand> all = new ArrayList<>(values);
        all.add(register);
        code.set(at, new Instruction.Return(all));
      }
    }
  }

  /** Sets a register to zero before all the code so far. */
  public void clearOnEntry(Register register) {
    code.addFirst(new Instruction.Move(register, Constant.zero(register.kind())));
    sites.addFirst(sites.getFirst());
  }

  /** Gives a register a place of its own, which temporaries do not share. */
  public void keep(Register register) {
    kept.add(register);
  }

  /** Enters a variable in the debug table. */
  public void bind(Variable variable, Location location) {
    variables.put(variable, location);
    if (location instanceof Location.InRegisters inRegisters) {
      kept.addAll(inRegisters.components());
    }
  }

  /** A variable in memory. Local ones are zeroed for each work-group; private ones need a Clear. */
  public MemoryVariable declare(String variableName, Type type, AddressSpace space, int alignment) {
    MemoryVariable variable = table.declare(variableName, type, space, alignment);
    if (variable.storage() == null) {
      memory.add(variable);
    }
    return variable;
  }

  public void add(Instruction instruction) {
    code.add(instruction);
    sites.add(site);
  }

  /**
   * Assigns a value that nothing else will read. When the last instruction has just computed it,
   * that instruction is given the target instead.
   */
  public void assignTemporary(Register target, Operand temporary) {
    if (!code.isEmpty()
        && code.getLast() instanceof Instruction.Compute last
        && last.target().equals(temporary)
        && last.target().index() == registers.size() - 1
        && (kept.isEmpty() || !kept.getLast().equals(temporary))) {
      code.set(
          code.size() - 1,
          new Instruction.Compute(target, last.opcode(), last.left(), last.right()));
    } else {
      move(target, temporary);
    }
  }

  public void move(Register target, Operand source) {
    require(source, target.kind(), "a move");
    add(new Instruction.Move(target, source));
  }

  public Operand compute(Opcode opcode, Operand operand) {
    return compute(opcode, operand, operand);
  }

  public Operand compute(Opcode opcode, Operand left, Operand right) {
    require(left, opcode.left(), opcode);
    require(right, opcode.right(), opcode);
    if (left instanceof Constant a && right instanceof Constant b) {
      return new Constant(opcode.result(), opcode.apply(a.bits(), b.bits()));
    }
    Register target = register(opcode.result());
    add(new Instruction.Compute(target, opcode, left, right));
    return target;
  }

  public Operand select(Operand condition, Operand ifTrue, Operand ifFalse) {
    require(condition, Kind.I32, "a select");
    require(ifFalse, ifTrue.kind(), "a select");
    Register target = register(ifTrue.kind());
    add(new Instruction.Select(target, condition, ifTrue, ifFalse));
    return target;
  }

  /** Calls the {@link Operation} of this name that takes the arguments' kinds and has a result. */
  public Operand invoke(Class<?> owner, String method, Operand... arguments) {
    Operation operation = operation(owner, method, arguments);
    Register target = register(Objects.requireNonNull(operation.result(), method));
    add(new Instruction.Invoke(target, operation, List.of(arguments)));
    return target;
  }

  /** Calls a void contextual {@link Operation}. */
  public void perform(Class<?> owner, String method, Operand... arguments) {
    add(new Instruction.Invoke(null, operation(owner, method, arguments), List.of(arguments)));
  }

  private static Operation operation(Class<?> owner, String method, Operand[] arguments) {
    List<Kind> kinds = new ArrayList<>();
    for (Operand argument : arguments) {
      kinds.add(argument.kind());
    }
    return Operation.of(owner, method, kinds);
  }

  public Operand query(Geometry geometry, Operand dimension) {
    require(dimension, Kind.I32, geometry);
    Register target = register(Kind.I64);
    add(new Instruction.Query(target, geometry, dimension));
    return target;
  }

  public Operand pointerAdd(Operand base, Operand index, long scale) {
    require(base, Kind.I64, "a pointer");
    Register target = register(Kind.I64);
    add(new Instruction.PointerAdd(target, base, index, scale));
    return target;
  }

  public List<Operand> load(
      Cell cell, int components, Operand pointer, long offset, int alignment) {
    List<Register> targets = new ArrayList<>();
    for (int component = 0; component < components; component++) {
      targets.add(register(cell.kind()));
    }
    add(new Instruction.Load(targets, cell, pointer, offset, alignment));
    return List.copyOf(targets);
  }

  public void store(Cell cell, List<Operand> values, Operand pointer, long offset, int alignment) {
    for (Operand value : values) {
      require(value, cell.kind(), "a store");
    }
    add(new Instruction.Store(List.copyOf(values), cell, pointer, offset, alignment));
  }

  /** For a load, pass a zero of the cell's kind as the value. */
  public Operand atomic(AtomicOp op, Operand pointer, Operand value) {
    return atomic(op, pointer, value, value);
  }

  public Operand atomic(AtomicOp op, Operand pointer, Operand value, Operand expected) {
    Register target = register(value.kind());
    add(new Instruction.Atomic(target, op, pointer, value, expected));
    return target;
  }

  public void guard(Operand failed, CheckKind kind, String message) {
    if (!(failed instanceof Constant constant) || constant.bits() != 0) {
      add(new Instruction.Guard(failed, kind, message));
    }
  }

  public List<Operand> call(Function callee, List<Operand> arguments) {
    List<Register> targets = new ArrayList<>();
    for (Kind kind : callee.results()) {
      targets.add(register(kind));
    }
    add(new Instruction.Call(targets, callee, List.copyOf(arguments)));
    return List.copyOf(targets);
  }

  public void jump(Label destination) {
    add(new Instruction.Jump(destination));
  }

  public void branch(Operand condition, Label ifTrue, Label ifFalse) {
    require(condition, Kind.I32, "a branch");
    if (condition instanceof Constant constant) {
      jump(constant.bits() != 0 ? ifTrue : ifFalse);
    } else {
      add(new Instruction.Branch(condition, ifTrue, ifFalse));
    }
  }

  private void require(Operand operand, Kind kind, Object user) {
    if (operand.kind() != kind) {
      throw new IllegalArgumentException(
          user + " in " + name + " needs " + kind + ", not " + operand.kind());
    }
  }
}
