package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/** Begins the lives of private variables. */
final class DeclarationLowering {
  /** From this many constants on, one copy from a table is shorter than a store for each. */
  private static final int TABLE_ELEMENTS = 16;

  /**
   * A table repeats the zeros between its constants, so it may have only so many bytes for each.
   */
  private static final int TABLE_BYTES_PER_ELEMENT = 256;

  private final Context context;
  private final CodeBuilder code;

  DeclarationLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  void leaveUndefined(Variable variable) {
    code.at(new Site(variable.span()));
    byte fill = UnsetContents.fill(variable, context.program.chaos);
    switch (context.variables.locate(variable)) {
      case Location.InMemory memory ->
          code.add(new Instruction.Clear(memory.variable(), false, fill));
      case Location.InRegisters registers -> {
        for (Register component : registers.components()) {
          code.add(
              new Instruction.Undefined(
                  component, variable.name(), UnsetContents.component(variable.type(), fill)));
        }
      }
    }
  }

  void initialize(Variable variable, Initializer initializer, Span span) {
    if (Types.isAggregate(variable.type())) {
      initializeAggregate(variable, initializer, span);
      return;
    }
    Expr value = initializer.elements().getFirst().value();
    if (Subexpressions.mentions(value, variable)) {
      leaveUndefined(variable);
    }
    List<Operand> components = context.values.components(value);
    code.at(new Site(span));
    if (VariableHomes.livesInRegisters(variable) && !context.variables.isBound(variable)) {
      context.variables.bind(variable, new Location.InRegisters(adopt(components)));
    } else {
      giveFirstValue(variable, components);
    }
  }

  /** A 3-vector's padding starts as zeros, since a pointer or a subscript can read it. */
  void giveFirstValue(Variable variable, List<Operand> components) {
    if (variable.type().components() == 3
        && context.variables.locate(variable) instanceof Location.InMemory memory) {
      code.add(new Instruction.Clear(memory.variable(), true, (byte) 0));
    }
    context.places.slot(variable).write(code, components);
  }

  /** Registers for a new variable. Temporaries that already hold its value need no move. */
  private List<Register> adopt(List<Operand> value) {
    List<Register> components = new ArrayList<>();
    for (Operand component : value) {
      if (component instanceof Register temporary
          && !context.variables.owns(temporary)
          && !components.contains(temporary)) {
        components.add(temporary);
      } else {
        components.add(code.register(component.kind()));
        code.move(components.getLast(), component);
      }
    }
    return components;
  }

  private void initializeAggregate(Variable variable, Initializer initializer, Span span) {
    MemoryVariable memory = ((Location.InMemory) context.variables.locate(variable)).variable();
    code.at(new Site(span));
    if (isTable(initializer, memory.size())) {
      MemoryVariable table = StaticData.zeros(context.program, variable.type());
      StaticData.fill(context.program, table, initializer, span);
      context.aggregates.copy(Address.of(memory), Address.of(table), variable.type());
      return;
    }
    code.add(new Instruction.Clear(memory, true, (byte) 0));
    for (Initializer.Element element : initializer.elements()) {
      Address address = Address.of(memory).plus(element.offset());
      Expr value = element.value();
      if (Types.isAggregate(value.type())) {
        context.aggregates.store(address, value);
      } else {
        List<Operand> components = context.values.components(value);
        code.at(new Site(value.span()));
        new Slot.InMemory(address, value.type()).write(code, components);
      }
    }
  }

  private static boolean isTable(Initializer initializer, long size) {
    for (Initializer.Element element : initializer.elements()) {
      if (!(element.value() instanceof Expr.IntConstant
          || element.value() instanceof Expr.FloatConstant)) {
        return false;
      }
    }
    int count = initializer.elements().size();
    return count >= TABLE_ELEMENTS && size / count <= TABLE_BYTES_PER_ELEMENT;
  }
}
