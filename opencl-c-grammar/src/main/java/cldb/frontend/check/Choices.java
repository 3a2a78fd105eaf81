package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.LvalueRules;
import cldb.frontend.rules.PointerRules;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import org.jspecify.annotations.Nullable;

/** The conditional operator. */
record Choices(SourceChecker source, Span span) {
  private static final String OPERATOR = "?:";

  /** With no {@code middle}, this is GNU's {@code a ?: b}, which evaluates {@code a} once. */
  Expr choose(Expr test, @Nullable Expr middle, Expr last) {
    Expr condition = source.accesses.decay(test);
    if (middle == null) {
      source.conversions.condition(condition);
      Place saved =
          source.variables.temporary(
              DeclaredType.of(condition.type()), Initializer.of(condition), span);
      return choose(new Expr.Load(saved), new Expr.Load(LvalueRules.again(saved)), last);
    }
    Expr first = source.accesses.decay(middle);
    Expr second = source.accesses.decay(last);
    if (condition.type() instanceof VectorType mask) {
      return byComponent(condition, mask, first, second);
    }
    Type type = commonType(first, second);
    return Folding.conditional(
        source.conversions.condition(condition), convert(first, type), convert(second, type), span);
  }

  private Type commonType(Expr first, Expr second) {
    Type a = first.type();
    Type b = second.type();
    if (a == VoidType.VOID || b == VoidType.VOID) {
      return VoidType.VOID;
    }
    if (a instanceof PointerType || b instanceof PointerType) {
      return source.operators.commonPointer(OPERATOR, first, second, span);
    }
    return !Types.isArithmetic(a) && source.linker.same(a, b)
        ? a
        : source.operators.commonType(OPERATOR, first, second, span);
  }

  private Expr convert(Expr arm, Type type) {
    if (type instanceof PointerType pointer) {
      return PointerRules.toPointer(arm, pointer);
    }
    if (type == VoidType.VOID) {
      return arm.type() == type ? arm : new Expr.Convert(arm, type, arm.span());
    }
    return Types.isArithmetic(type) ? source.operators.convert(arm, type) : arm;
  }

  private Expr byComponent(Expr condition, VectorType mask, Expr first, Expr second) {
    Type type = source.operators.commonType(OPERATOR, first, second, span);
    if (type instanceof ScalarType promoted) {
      // Two scalars are widened to the mask's components without the integer promotions.
      ScalarType a = (ScalarType) first.type().representation();
      ScalarType b = (ScalarType) second.type().representation();
      ScalarType wider = a.compareTo(b) >= 0 ? a : b;
      type = new VectorType(wider == ScalarType.BOOL ? promoted : wider, mask.components());
    }
    if (mask.element().isFloating()
        || type.components() != mask.components()
        || type.size() != mask.size()) {
      throw Errors.type(
          "a condition of type '" + mask + "' cannot choose between values of type '" + type + "'",
          span);
    }
    return new Expr.Select(
        condition, convert(first, type), convert(second, type), (VectorType) type, span);
  }
}
