package cldb.debugger.breakpoint;

import cldb.frontend.rules.Folding;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ScalarType;
import java.util.regex.Pattern;

/** Tells from {@code @launch} and {@code @nth} alone that a condition cannot hold in a launch. */
public record ChosenLaunches(long number, long nth) {
  private static final Pattern NAMES = Pattern.compile("@\\s*(launch|nth)");

  static boolean areNamedIn(String condition) {
    return NAMES.matcher(condition).find();
  }

  boolean isRuledOutBy(Expr condition) {
    return fold(condition) instanceof Expr.IntConstant known && known.value() == 0;
  }

  /** The expression with the two numbers put in. What else it reads stays as it is. */
  private Expr fold(Expr value) {
    return switch (value) {
      case Expr.BuiltinCall call when call.overload().name().equals("@launch") ->
          new Expr.IntConstant(number, (ScalarType) call.type(), call.span());
      case Expr.BuiltinCall call when call.overload().name().equals("@nth") ->
          new Expr.IntConstant(nth, (ScalarType) call.type(), call.span());
      case Expr.Convert it -> Folding.cast(fold(it.operand()), it.type(), it.span(), false);
      case Expr.Unary it -> Folding.unary(it.operator(), fold(it.operand()), it.span(), false);
      case Expr.Binary it ->
          Folding.binary(it.operator(), fold(it.left()), fold(it.right()), it.span(), false);
      case Expr.Compare it ->
          Folding.compare(it.operator(), fold(it.left()), fold(it.right()), it.type(), it.span());
      case Expr.Conditional it when fold(it.condition()) instanceof Expr.IntConstant test ->
          fold(test.value() != 0 ? it.whenTrue() : it.whenFalse());
      case Expr.Logical it -> fold(it);
      default -> value;
    };
  }

  /** A condition changes nothing, so either side may decide it. */
  private Expr fold(Expr.Logical logical) {
    Expr left = fold(logical.left());
    Expr right = fold(logical.right());
    return left instanceof Expr.IntConstant
        ? Folding.logical(logical.isAnd(), left, right, logical.type(), logical.span())
        : Folding.logical(logical.isAnd(), right, left, logical.type(), logical.span());
  }
}
