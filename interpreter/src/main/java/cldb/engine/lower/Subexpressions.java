package cldb.engine.lower;

import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about all that an expression contains. Statement expressions count as the worst. */
final class Subexpressions {
  private Subexpressions() {}

  static boolean assigns(Expr expression) {
    if (expression instanceof Expr.Assign
        || expression instanceof Expr.Update
        || expression instanceof Expr.Statements) {
      return true;
    }
    for (Expr operand : operands(expression)) {
      if (assigns(operand)) {
        return true;
      }
    }
    return false;
  }

  static boolean mentions(Expr expression, Variable variable) {
    if (expression instanceof Expr.Statements || variable.equals(variableOf(expression))) {
      return true;
    }
    for (Expr operand : operands(expression)) {
      if (mentions(operand, variable)) {
        return true;
      }
    }
    return false;
  }

  /** The variable that the expression itself reads, writes or takes the address of, if any. */
  static @Nullable Variable variableOf(Expr expression) {
    Place place =
        switch (expression) {
          case Expr.Load e -> root(e.place());
          case Expr.AddressOf e -> root(e.place());
          case Expr.Assign e -> root(e.target());
          case Expr.Update e -> root(e.target());
          default -> null;
        };
    return place instanceof Place.Named named ? named.variable() : null;
  }

  /** The whole of which a place is a member or some components. */
  static Place root(Place place) {
    return switch (place) {
      case Place.Member member -> root(member.base());
      case Place.Components components -> root(components.vector());
      case Place.Named _, Place.Dereference _, Place.Temporary _ -> place;
    };
  }

  static List<Expr> operands(Expr expression) {
    return switch (expression) {
      case Expr.IntConstant _, Expr.FloatConstant _, Expr.Zero _ -> List.of();
      case Expr.Load e -> operands(e.place());
      case Expr.AddressOf e -> operands(e.place());
      case Expr.Convert e -> List.of(e.operand());
      case Expr.Reinterpret e -> List.of(e.operand());
      case Expr.Splat e -> List.of(e.operand());
      case Expr.VectorLiteral e -> e.parts();
      case Expr.Swizzle e -> List.of(e.vector());
      case Expr.Unary e -> List.of(e.operand());
      case Expr.Binary e -> List.of(e.left(), e.right());
      case Expr.Compare e -> List.of(e.left(), e.right());
      case Expr.Logical e -> List.of(e.left(), e.right());
      case Expr.Conditional e -> List.of(e.condition(), e.whenTrue(), e.whenFalse());
      case Expr.Select e -> List.of(e.mask(), e.whenSet(), e.whenClear());
      case Expr.PointerAdd e -> List.of(e.pointer(), e.index());
      case Expr.PointerDifference e -> List.of(e.left(), e.right());
      case Expr.Assign e -> List.of(new Expr.Load(e.target()), e.value());
      case Expr.Update e -> List.of(new Expr.Load(e.target()), e.operand());
      case Expr.Call e -> e.arguments();
      case Expr.BuiltinCall e -> e.arguments();
      case Expr.Assembly e -> e.inputs();
      case Expr.Comma e -> List.of(e.first(), e.second());
      case Expr.Statements e -> e.result() == null ? List.of() : List.of(e.result());
    };
  }

  private static List<Expr> operands(Place place) {
    List<Expr> operands = new ArrayList<>();
    Place root = root(place);
    if (root instanceof Place.Dereference dereference) {
      operands.add(dereference.pointer());
    } else if (root instanceof Place.Temporary temporary) {
      for (Initializer.Element element : temporary.initializer().elements()) {
        operands.add(element.value());
      }
    }
    return operands;
  }
}
