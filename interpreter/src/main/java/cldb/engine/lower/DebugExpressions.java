package cldb.engine.lower;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lowers a debugger's expression to a function of the frame's registers that it uses. */
final class DebugExpressions {
  /**
   * A variable in registers that has been given memory, because the expression takes its address.
   */
  private record Spill(Slot registers, Slot memory) {}

  private final Context context;
  private final Function frame;
  private final List<Register> captured = new ArrayList<>();
  private final List<Spill> spills = new ArrayList<>();

  private DebugExpressions(Context context, Function frame) {
    this.context = context;
    this.frame = frame;
  }

  static CompiledExpression lower(Lowering program, DebugExpression expression, Function frame) {
    Context context = new Context(program, "expression", null, expression.value().span());
    return new DebugExpressions(context, frame).lower(expression);
  }

  private CompiledExpression lower(DebugExpression expression) {
    Expr value = expression.value();
    Map<Variable, Boolean> needsAddress = new LinkedHashMap<>();
    collect(value, needsAddress);
    needsAddress.forEach(this::capture);
    List<Operand> lanes =
        Shapes.isAggregate(value.type()) && value instanceof Expr.Load load
            ? List.of(context.places.address(load.place()).materialize(context.code))
            : context.values.lanes(value);
    if (expression.changesState()) {
      for (Spill spill : spills) {
        spill.registers().write(context.code, spill.memory().read(context.code));
      }
    }
    context.code.add(new Instruction.Return(lanes));
    Function code = context.code.build(Shapes.kinds(value.type()));
    return new CompiledExpression(code, List.copyOf(captured), value.type());
  }

  private void collect(Expr expression, Map<Variable, Boolean> needsAddress) {
    Variable variable = Subexpressions.variableOf(expression);
    if (variable != null) {
      needsAddress.merge(variable, expression instanceof Expr.AddressOf, Boolean::logicalOr);
    }
    if (expression instanceof Expr.Statements) {
      // Its statements may name any variable of the frame.
      FunctionDefinition function = Objects.requireNonNull(frame.definition());
      function
          .parameters()
          .forEach(each -> needsAddress.merge(each, each.isAddressTaken(), Boolean::logicalOr));
      function
          .body()
          .variables()
          .forEach(each -> needsAddress.merge(each, each.isAddressTaken(), Boolean::logicalOr));
    }
    for (Expr operand : Subexpressions.operands(expression)) {
      collect(operand, needsAddress);
    }
  }

  private void capture(Variable variable, boolean needsAddress) {
    switch (frame.locate(variable)) {
      case null -> {}
      case Location.InMemory memory -> context.variables.bind(variable, memory);
      case Location.InRegisters registers -> {
        List<Register> parameters = new ArrayList<>();
        for (Register lane : registers.lanes()) {
          captured.add(lane);
          parameters.add(context.code.parameter(lane.kind()));
        }
        if (needsAddress) {
          context.variables.bind(
              variable, new Location.InMemory(context.variables.allocate(variable)));
          spills.add(new Spill(new Slot.InRegisters(parameters), context.places.slot(variable)));
          spills.getLast().memory().write(context.code, List.copyOf(parameters));
        } else {
          context.variables.bind(variable, new Location.InRegisters(parameters));
        }
      }
    }
  }
}
