package cldb.engine.lower;

import cldb.engine.builtins.Conversions;
import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.tree.Comparison;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Comparisons, and the operators that choose what to evaluate. */
final class Conditions {
  private final Context context;
  private final CodeBuilder code;

  Conditions(Context context) {
    this.context = context;
    this.code = context.code;
  }

  /** Jumps by whether a condition or integer is not zero, without making a value of it. */
  void branch(Expr condition, Label ifTrue, Label ifFalse) {
    switch (condition) {
      case Expr.Logical logical -> {
        Label undecided = new Label();
        if (logical.isAnd()) {
          branch(logical.left(), undecided, ifFalse);
        } else {
          branch(logical.left(), ifTrue, undecided);
        }
        code.add(undecided);
        branch(logical.right(), ifTrue, ifFalse);
      }
      case Expr.Compare test when isZeroTest(test, Comparison.EQUAL) ->
          branch(test.left(), ifFalse, ifTrue);
      case Expr.Compare test when isZeroTest(test, Comparison.NOT_EQUAL) ->
          branch(test.left(), ifTrue, ifFalse);
      case Expr.Convert convert when keepsTruth(convert) ->
          branch(convert.operand(), ifTrue, ifFalse);
      default -> {
        Operand value = context.values.scalar(condition);
        context.at(condition);
        code.branch(value, ifTrue, ifFalse);
      }
    }
  }

  /** The I32 0 or 1. */
  Operand truth(Expr.Logical logical) {
    Expr one = new Expr.IntConstant(1, logical.type(), logical.span());
    Expr zero = new Expr.IntConstant(0, logical.type(), logical.span());
    return branching(new Expr.Conditional(logical, one, zero, logical.type(), logical.span()))
        .getFirst();
  }

  List<Operand> compare(Expr.Compare compare) {
    List<List<Operand>> operands = context.values.inOrder(List.of(compare.left(), compare.right()));
    context.at(compare);
    ScalarType type = ScalarTypes.of(compare.left().type());
    List<Operand> results = new ArrayList<>();
    for (int component = 0; component < compare.type().components(); component++) {
      Operand left = operands.getFirst().get(component);
      Operand right = operands.getLast().get(component);
      Operand holds = OperatorLowering.compare(code, compare.operator(), type, left, right);
      if (compare.type() instanceof VectorType) {
        holds = code.compute(Opcode.NEG_I32, holds);
        holds = type.size() == Long.BYTES ? code.compute(Opcode.I32_TO_I64, holds) : holds;
      }
      results.add(holds);
    }
    return results;
  }

  List<Operand> choose(Expr.Conditional choice) {
    if (choice.condition() instanceof Expr.IntConstant known) {
      return context.values.components(known.value() != 0 ? choice.whenTrue() : choice.whenFalse());
    }
    if (!isAtHand(choice.whenTrue()) || !isAtHand(choice.whenFalse())) {
      return branching(choice);
    }
    Operand condition = context.values.scalar(choice.condition());
    List<Operand> ifTrue = context.values.components(choice.whenTrue());
    List<Operand> ifFalse = context.values.components(choice.whenFalse());
    context.at(choice);
    List<Operand> results = new ArrayList<>();
    for (int component = 0; component < ifTrue.size(); component++) {
      results.add(
          OperatorLowering.select(code, condition, ifTrue.get(component), ifFalse.get(component)));
    }
    return results;
  }

  List<Operand> select(Expr.Select select) {
    List<List<Operand>> operands =
        context.values.inOrder(List.of(select.mask(), select.whenSet(), select.whenClear()));
    context.at(select);
    ScalarType mask = ScalarTypes.of(select.mask().type());
    ScalarType signed = ScalarType.integer(mask.size(), true);
    List<Operand> results = new ArrayList<>();
    for (int component = 0; component < select.type().components(); component++) {
      Operand bits = Conversions.convert(code, operands.get(0).get(component), mask, signed);
      Operand isSet =
          OperatorLowering.compare(
              code, Comparison.LESS, signed, bits, OperatorLowering.integer(signed, 0));
      results.add(
          OperatorLowering.select(
              code, isSet, operands.get(1).get(component), operands.get(2).get(component)));
    }
    return results;
  }

  private List<Operand> branching(Expr.Conditional choice) {
    Label ifTrue = new Label();
    Label ifFalse = new Label();
    Label end = new Label();
    Slot result = new Slot.InRegisters(Shapes.registers(code, choice.type()));
    branch(choice.condition(), ifTrue, ifFalse);
    code.add(ifTrue);
    result.write(code, context.values.components(choice.whenTrue()));
    context.jump(end);
    code.add(ifFalse);
    result.write(code, context.values.components(choice.whenFalse()));
    code.add(end);
    return result.read(code);
  }

  /** Whether evaluating it takes no instruction. */
  private static boolean isAtHand(Expr expression) {
    return switch (expression) {
      case Expr.IntConstant _, Expr.FloatConstant _ -> true;
      case Expr.Splat splat -> isAtHand(splat.operand());
      case Expr.Load load ->
          Subexpressions.root(load.place()) instanceof Place.Named named
              && VariableHomes.livesInRegisters(named.variable());
      default -> false;
    };
  }

  private static boolean isZeroTest(Expr.Compare compare, Comparison operator) {
    return compare.operator() == operator
        && Shapes.kind(compare.left().type()) == Kind.I32
        && compare.right() instanceof Expr.IntConstant constant
        && constant.value() == 0;
  }

  private static boolean keepsTruth(Expr.Convert convert) {
    Type from = convert.operand().type();
    return Shapes.kind(from) == Kind.I32
        && (convert.type() == ScalarType.BOOL || convert.type().size() >= from.size());
  }
}
