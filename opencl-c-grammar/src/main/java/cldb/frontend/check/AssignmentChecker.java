package cldb.frontend.check;

import cldb.frontend.link.SideEffects;
import cldb.frontend.rules.Errors;
import cldb.frontend.rules.LvalueRules;
import cldb.frontend.rules.PointerRules;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.Set;

/** The operators that store. */
final class AssignmentChecker {
  private final SourceChecker source;

  AssignmentChecker(SourceChecker source) {
    this.source = source;
  }

  /** {@code =} and the compound assignments. */
  Expr assign(String operator, Expr left, Expr right, Span span) {
    Place target = target(left);
    if (operator.equals("=")) {
      return new Expr.Assign(target, source.conversions.implicit(right, target.type()), span);
    }
    return update(operator, left, target, source.accesses.decay(right), false, span);
  }

  /** {@code ++} and {@code --}. */
  Expr step(String operator, Expr operand, boolean postfix, Span span) {
    Place target = target(operand);
    Type type = target.type();
    if (!(type instanceof PointerType || Types.isArithmetic(type))
        || (type instanceof VectorType && Types.isFloating(type))) {
      throw Errors.type("'" + operator + "' cannot be applied to '" + type + "'", span);
    }
    ScalarType one = type instanceof VectorType vector ? vector.element() : ScalarType.INT;
    return update(operator, operand, target, new Expr.IntConstant(1, one, span), postfix, span);
  }

  private Expr update(
      String operator, Expr left, Place target, Expr right, boolean yieldsOld, Span span) {
    BinaryOperator kind = OperatorChecker.arithmetic(operator);
    if (target.type() instanceof PointerType
        && (kind == BinaryOperator.ADD || kind == BinaryOperator.SUBTRACT)) {
      return new Expr.Update(
          kind,
          target,
          source.accesses.elementCount(right),
          PointerRules.steppable(target.type(), span),
          yieldsOld,
          span);
    }
    Type computation = source.operators.computationType(operator, left, right, span);
    if (computation.components() != target.type().components()) {
      throw OperatorChecker.invalid(operator, left, right, span);
    }
    return new Expr.Update(
        kind, target, source.operators.convert(right, computation), computation, yieldsOld, span);
  }

  Place target(Expr left) {
    if (!(left instanceof Expr.Load load)) {
      throw refused("this is a value, not a variable", left);
    }
    Place place = load.place();
    Type type = place.type();
    source.precisions.checkValue(type, left.span());
    if (type instanceof ArrayType
        || type instanceof ImageType
        || type instanceof AtomicType
        || type == OpaqueType.SAMPLER) {
      throw refused("it has the type '" + type + "'", left);
    }
    if (place.space() == AddressSpace.CONSTANT) {
      throw refused("it is in __constant memory", left);
    }
    if (LvalueRules.isConst(place) && source.frame.purpose != CheckedBody.Purpose.DEBUGGER) {
      throw refused("it is const", left);
    }
    if (place instanceof Place.Components components
        && components.components().size() > 1
        && Set.copyOf(components.components()).size() < components.components().size()) {
      throw refused("it names a component twice", left);
    }
    if (LvalueRules.whole(place) instanceof Place.Named named) {
      source.frame.effects.noteWriteTo(named.variable());
    } else if (LvalueRules.whole(place) instanceof Place.Dereference dereference) {
      source.frame.effects.noteWriteThrough(dereference.pointer(), place.space());
    } else {
      source.frame.effects.noteWrite(
          place.space() == AddressSpace.PRIVATE
              ? SideEffects.Writes.OWN_VARIABLES
              : SideEffects.Writes.SHARED_MEMORY);
    }
    return place;
  }

  private static Rejection refused(String reason, Expr target) {
    String text = target.span().text();
    boolean quotable = text.length() <= 40 && text.lines().count() == 1;
    return Errors.type(
        "cannot assign to " + (quotable ? "'" + text + "'" : "this") + ": " + reason,
        target.span());
  }
}
