package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.rules.Types;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the variables of one function live. */
final class VariableHomes {
  private final Lowering program;
  private final CodeBuilder code;
  private final Map<Variable, Location> locations = new HashMap<>();
  private final BitSet registers = new BitSet();

  VariableHomes(Lowering program, CodeBuilder code) {
    this.program = program;
    this.code = code;
  }

  static boolean livesInRegisters(Variable variable) {
    return variable.space() == AddressSpace.PRIVATE
        && variable.storage() != Variable.Storage.PROGRAM
        && !variable.isAddressTaken()
        && !Types.isAggregate(variable.type());
  }

  /** Gives the variable its place when it is first named. */
  Location locate(Variable variable) {
    if (variable.storage() == Variable.Storage.PROGRAM) {
      return new Location.InMemory(program.storageOf(variable));
    }
    Location location = locations.get(variable);
    if (location == null) {
      location =
          livesInRegisters(variable)
              ? new Location.InRegisters(Shapes.registers(code, variable.type()))
              : new Location.InMemory(allocate(variable));
      bind(variable, location);
    }
    return location;
  }

  private MemoryVariable allocate(Variable variable) {
    return code.declare(variable.name(), variable.type(), variable.space(), variable.alignment());
  }

  boolean isBound(Variable variable) {
    return locations.containsKey(variable);
  }

  void bind(Variable variable, Location location) {
    locations.put(variable, location);
    code.bind(variable, location);
    if (location instanceof Location.InRegisters inRegisters) {
      for (Register component : inRegisters.components()) {
        registers.set(component.index());
      }
    }
  }

  /** Whether the operand is a component of a variable, and so changes when that is assigned. */
  boolean owns(Operand operand) {
    return operand instanceof Register register && registers.get(register.index());
  }

  /** The same values, in operands that no assignment changes. */
  List<Operand> snapshot(List<Operand> values) {
    List<Operand> copies = new ArrayList<>(values);
    for (int component = 0; component < copies.size(); component++) {
      if (owns(values.get(component))) {
        Register copy = code.register(values.get(component).kind());
        code.move(copy, values.get(component));
        copies.set(component, copy);
      }
    }
    return copies;
  }

  /** Makes values safe to hold while {@code next} is evaluated. */
  List<Operand> heldAcross(List<Operand> values, Expr next) {
    for (Operand value : values) {
      if (owns(value)) {
        return Subexpressions.assigns(next) ? snapshot(values) : values;
      }
    }
    return values;
  }
}
