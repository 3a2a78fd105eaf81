package cldb.engine.lower;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.rules.Types;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lowers a debugger's expression to a function of the frame's registers that it uses. */
final class DebugExpressionLowering {
  private final Context context;
  private final Function frame;
  private final List<Register> captured = new ArrayList<>();

  private DebugExpressionLowering(Context context, Function frame) {
    this.context = context;
    this.frame = frame;
  }

  static CompiledExpression lower(Lowering program, DebugExpression expression, Function frame) {
    Context context = new Context(program, "expression", null, expression.value().span());
    return new DebugExpressionLowering(context, frame).lower(expression.value());
  }

  private CompiledExpression lower(Expr value) {
    captureVariablesOf(value);
    List<Operand> components =
        Types.isAggregate(value.type()) && value instanceof Expr.Load load
            ? List.of(context.places.address(load.place()).materialize(context.code))
            : context.values.components(value);
    context.code.add(new Instruction.Return(components));
    Function code = context.assembly.build(Shapes.kinds(value.type()), true);
    return new CompiledExpression(code, List.copyOf(captured), value.type());
  }

  private void captureVariablesOf(Expr expression) {
    Variable variable = Subexpressions.variableOf(expression);
    if (variable != null) {
      capture(variable);
    }
    if (expression instanceof Expr.Statements) {
      // Its statements may name any variable of the frame.
      FunctionDefinition function = Objects.requireNonNull(frame.definition());
      function.parameters().forEach(this::capture);
      function.body().variables().forEach(this::capture);
    }
    Subexpressions.operands(expression).forEach(this::captureVariablesOf);
  }

  private void capture(Variable variable) {
    Location location = frame.locate(variable);
    if (location == null || context.variables.isBound(variable)) {
      return;
    }
    if (location instanceof Location.InRegisters registers) {
      List<Register> parameters = new ArrayList<>();
      for (Register component : registers.components()) {
        captured.add(component);
        parameters.add(context.code.parameter(component.kind()));
      }
      location = new Location.InRegisters(parameters);
    }
    context.variables.bind(variable, location);
  }
}
