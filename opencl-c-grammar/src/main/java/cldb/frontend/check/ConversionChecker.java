package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.PointerRules;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;

/** Implicit conversions and casts. */
final class ConversionChecker {
  private final SourceChecker source;

  ConversionChecker(SourceChecker source) {
    this.source = source;
  }

  Expr promotedInteger(Expr value, String user) {
    if (!Types.isInteger(value.type())) {
      throw Errors.type(user + " needs an integer, not '" + value.type() + "'", value.span());
    }
    return Folding.convert(value, Types.promoted(value.type()));
  }

  /** A scalar as {@code bool}. */
  Expr condition(Expr operand) {
    Expr value = source.accesses.decay(operand);
    if (!Types.isNumber(value.type()) && !(value.type() instanceof PointerType)) {
      String hint = value.type() instanceof VectorType ? "; use any() or all()" : "";
      throw Errors.type(
          "a condition must be a number or a pointer, not '" + value.type() + "'" + hint,
          value.span());
    }
    return Folding.convert(value, ScalarType.BOOL);
  }

  /** Converts as an assignment does. */
  Expr implicit(Expr operand, Type to) {
    Expr value = source.accesses.decay(operand);
    Type from = value.type();
    Span span = value.span();
    if (from == to ? to != VoidType.VOID : from.equals(to)) {
      return value;
    }
    if (Types.isNumber(from) && (Types.isNumber(to) || to instanceof AtomicType)) {
      return Folding.convert(value, to);
    }
    if (Types.isNumber(from) && to instanceof VectorType vector) {
      return castToVector(value, vector, span);
    }
    if (PointerRules.isNull(value) && (to instanceof PointerType || to == OpaqueType.EVENT)) {
      return new Expr.Zero(to, span);
    }
    if (from instanceof PointerType given && to instanceof PointerType wanted) {
      checkPointer(given, wanted, span);
      return new Expr.Convert(value, to, span);
    }
    if ((from instanceof PointerType && Types.isInteger(to))
        || (Types.isInteger(from) && to instanceof PointerType)) {
      if (to != ScalarType.BOOL) {
        source.warn("pointer", "'" + from + "' is converted to '" + to + "' without a cast", span);
      }
      return new Expr.Convert(value, to, span);
    }
    if (Types.isInteger(from) && to == OpaqueType.SAMPLER) {
      return new Expr.Convert(Folding.convert(value, ScalarType.UINT), to, span);
    }
    if (from instanceof StructType && source.linker.same(from, to)) {
      return value;
    }
    throw cannotConvert(from, to, span);
  }

  /** The result is never a {@link Expr.Load}, unless it is a struct. */
  Expr cast(Expr operand, Type to, Span span) {
    Expr value = source.accesses.decay(operand);
    Type from = value.type();
    if (to == VoidType.VOID) {
      return new Expr.Convert(value, to, span);
    }
    if (PointerRules.isNull(value) && (to instanceof PointerType || to == OpaqueType.EVENT)) {
      return new Expr.Zero(to, span);
    }
    if (Types.isNumber(from) && Types.isNumber(to)) {
      return Folding.cast(value, to, span, false);
    }
    if (Types.isNumber(from) && to instanceof VectorType vector) {
      return castToVector(value, vector, span);
    }
    if (from instanceof PointerType given && to instanceof PointerType wanted) {
      if (!PointerRules.encloses(wanted.space(), given.space())
          && !PointerRules.encloses(given.space(), wanted.space())
          && source.frame.purpose != CheckedBody.Purpose.DEBUGGER) {
        throw changesSpace(given, wanted, span);
      }
      return new Expr.Convert(value, to, span);
    }
    if ((from instanceof PointerType && Types.isInteger(to))
        || (Types.isInteger(from) && to instanceof PointerType)) {
      return new Expr.Convert(value, to, span);
    }
    if (from instanceof VectorType
        && (from.equals(to)
            || (to instanceof ScalarType && Types.isInteger(to) && from.size() == to.size()))) {
      return new Expr.Reinterpret(value, to, span);
    }
    if (to instanceof StructType union
        && union.isUnion()
        && union.fields().stream().anyMatch(field -> field.type().equals(from))) {
      return new Expr.Load(source.variables.constTemporary(union, value, span));
    }
    if (to instanceof ArrayType) {
      throw cannotConvert(from, to, span);
    }
    return implicit(value, to);
  }

  /** A cast to a vector of {@code vector_size}, which takes the bits of an integer or a vector. */
  Expr castBits(Expr operand, Type to, Span span) {
    Expr value = source.accesses.decay(operand);
    Type from = value.type();
    if (!(from instanceof VectorType || Types.isInteger(from)) || from.size() != to.size()) {
      throw Errors.type(
          "a cast to a type with vector_size needs an integer or a vector of its size, not '"
              + from
              + "'",
          span);
    }
    return new Expr.Reinterpret(value, to, span);
  }

  /** True becomes all ones, as in the result of a vector comparison. */
  private Expr castToVector(Expr number, VectorType type, Span span) {
    return Vectors.splat(
        number.type() == ScalarType.BOOL ? source.operators.unary("-", number, span) : number,
        type,
        span);
  }

  private void checkPointer(PointerType from, PointerType to, Span span) {
    if (!PointerRules.encloses(to.space(), from.space())) {
      throw changesSpace(from, to, span);
    }
    if (from.pointee() != VoidType.VOID
        && to.pointee() != VoidType.VOID
        && !source.linker.same(from.pointee(), to.pointee())) {
      source.warn("pointer", "'" + from + "' is converted to the incompatible '" + to + "'", span);
    } else if (PointerRules.dropsQualifier(from, to)) {
      source.warn("qualifier", "converting '" + from + "' to '" + to + "' drops a qualifier", span);
    }
  }

  private static Rejection changesSpace(PointerType from, PointerType to, Span span) {
    return new Rejection(
        "address-space",
        "cannot convert '"
            + from
            + "' to '"
            + to
            + "': it points to "
            + from.space()
            + " memory, not "
            + to.space(),
        span);
  }

  private static Rejection cannotConvert(Type from, Type to, Span span) {
    boolean sameWidth = from instanceof VectorType && from.components() == to.components();
    return Errors.type(
        "cannot convert '"
            + from
            + "' to '"
            + to
            + "'"
            + (sameWidth ? "; use convert_" + to + "()" : ""),
        span);
  }
}
