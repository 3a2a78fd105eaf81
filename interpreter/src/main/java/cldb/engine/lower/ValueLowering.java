package cldb.engine.lower;

import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.frontend.rules.Types;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers expressions to their components. */
final class ValueLowering {
  private final Context context;
  private final CodeBuilder code;

  ValueLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  /**
   * The components of a value: none for void, and for an aggregate a pointer that is safe to read.
   */
  List<Operand> components(Expr expression) {
    if (Types.isAggregate(expression.type())) {
      return List.of(context.aggregates.pointerTo(expression));
    }
    return switch (expression) {
      case Expr.IntConstant e -> List.of(OperatorLowering.integer(e.type(), e.value()));
      case Expr.FloatConstant e ->
          List.of(
              e.type() == ScalarType.DOUBLE
                  ? Constant.of(e.value())
                  : Constant.of((float) e.value()));
      case Expr.Zero e -> Shapes.zeros(e.type());
      case Expr.Load e -> context.places.read(e);
      case Expr.AddressOf _, Expr.PointerAdd _ ->
          List.of(context.places.target(expression).materialize(code));
      case Expr.PointerDifference e -> List.of(context.places.difference(e));
      case Expr.Convert e -> convert(e);
      case Expr.Reinterpret e -> reinterpret(e);
      case Expr.Splat e -> Collections.nCopies(e.type().components(), scalar(e.operand()));
      case Expr.VectorLiteral e -> joined(e.parts());
      case Expr.Swizzle e -> swizzle(e);
      case Expr.Unary e -> unary(e);
      case Expr.Binary e -> binary(e);
      case Expr.Compare e -> context.conditions.compare(e);
      case Expr.Logical e -> List.of(context.conditions.truth(e));
      case Expr.Conditional e -> context.conditions.choose(e);
      case Expr.Select e -> context.conditions.select(e);
      case Expr.Assign e -> context.assignments.assign(e, true);
      case Expr.Update e -> context.assignments.update(e, true);
      case Expr.Call e -> context.calls.call(e);
      case Expr.BuiltinCall e -> context.calls.builtin(e);
      case Expr.Assembly e -> context.assembly.lower(e);
      case Expr.Comma e -> {
        discard(e.first());
        yield components(e.second());
      }
      case Expr.Statements e -> {
        context.statements.inExpression(e.statements());
        yield e.result() == null ? List.of() : components(e.result());
      }
    };
  }

  Operand scalar(Expr expression) {
    return components(expression).getFirst();
  }

  /** Evaluates an expression for its effects and its faults. */
  void discard(Expr expression) {
    switch (expression) {
      case Expr.Assign e when Types.isAggregate(e.type()) -> context.aggregates.assign(e);
      case Expr.Assign e -> context.assignments.assign(e, false);
      case Expr.Update e -> context.assignments.update(e, false);
      case Expr.Call e -> context.calls.call(e);
      case Expr.Comma e -> {
        discard(e.first());
        discard(e.second());
      }
      default -> components(expression);
    }
  }

  /** Evaluates from left to right; no later expression changes the value of an earlier one. */
  List<List<Operand>> inOrder(List<Expr> expressions) {
    List<List<Operand>> values = new ArrayList<>();
    boolean holdsVariables = false;
    for (Expr expression : expressions) {
      if (holdsVariables && Subexpressions.assigns(expression)) {
        values.replaceAll(context.variables::snapshot);
        holdsVariables = false;
      }
      values.add(components(expression));
      for (Operand component : values.getLast()) {
        holdsVariables |= context.variables.owns(component);
      }
    }
    return values;
  }

  /** The components of several expressions, one after another. */
  List<Operand> joined(List<Expr> expressions) {
    List<Operand> all = new ArrayList<>();
    for (List<Operand> value : inOrder(expressions)) {
      all.addAll(value);
    }
    return all;
  }

  private List<Operand> convert(Expr.Convert convert) {
    if (convert.type() == VoidType.VOID) {
      discard(convert.operand());
      return List.of();
    }
    List<Operand> value = components(convert.operand());
    context.at(convert);
    return OperatorLowering.convert(code, value, convert.operand().type(), convert.type());
  }

  private List<Operand> reinterpret(Expr.Reinterpret cast) {
    List<Operand> value = components(cast.operand());
    context.at(cast);
    return Reinterpretation.of(code, value, cast.operand().type(), cast.type());
  }

  private List<Operand> swizzle(Expr.Swizzle swizzle) {
    List<Operand> vector = components(swizzle.vector());
    List<Operand> chosen = new ArrayList<>();
    for (int component : swizzle.components()) {
      chosen.add(
          component < vector.size()
              ? vector.get(component)
              : Constant.zero(vector.getFirst().kind()));
    }
    return chosen;
  }

  private List<Operand> unary(Expr.Unary unary) {
    List<Operand> value = components(unary.operand());
    context.at(unary);
    List<Operand> results = new ArrayList<>();
    for (Operand component : value) {
      results.add(
          OperatorLowering.unary(code, unary.operator(), ScalarTypes.of(unary.type()), component));
    }
    return results;
  }

  private List<Operand> binary(Expr.Binary binary) {
    List<List<Operand>> operands = inOrder(List.of(binary.left(), binary.right()));
    context.at(binary);
    return context.fusion.binary(
        binary.operator(), binary.type(), operands.getFirst(), operands.getLast());
  }
}
