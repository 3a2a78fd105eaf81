package cldb.frontend.check;

import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;

/** Implicit conversions and casts. */
final class Conversions {
  private final SourceChecker source;

  Conversions(SourceChecker source) {
    this.source = source;
  }

  static boolean isNumber(Type type) {
    return type instanceof ScalarType || type instanceof EnumType;
  }

  static boolean isInteger(Type type) {
    return type instanceof EnumType || (type instanceof ScalarType scalar && scalar.isInteger());
  }

  /** The integer promotion of a number's type. */
  static ScalarType promoted(Type number) {
    ScalarType scalar = (ScalarType) number.representation();
    return scalar.compareTo(ScalarType.INT) < 0 ? ScalarType.INT : scalar;
  }

  /** The usual arithmetic conversions of two numbers' types. */
  static ScalarType common(Type left, Type right) {
    ScalarType a = promoted(left);
    ScalarType b = promoted(right);
    return a.compareTo(b) >= 0 ? a : b;
  }

  /** Whether a value is 0 or {@code NULL}. */
  static boolean isNull(Expr value) {
    return (value instanceof Expr.IntConstant constant && constant.value() == 0)
        || (value instanceof Expr.Zero
            && value.type() instanceof PointerType pointer
            && pointer.pointee() == VoidType.VOID);
  }

  /** Whether every pointer into {@code from} is also one into {@code to}. */
  static boolean encloses(AddressSpace to, AddressSpace from) {
    return to == from || (to == AddressSpace.GENERIC && from != AddressSpace.CONSTANT);
  }

  static boolean dropsQualifier(PointerType from, PointerType to) {
    return (from.isConst() && !to.isConst() && to.space() != AddressSpace.CONSTANT)
        || (from.isVolatile() && !to.isVolatile());
  }

  static Expr splat(Expr number, VectorType type, Span span) {
    return new Expr.Splat(Folding.convert(number, type.element()), type, span);
  }

  Expr promotedInteger(Expr value, String user) {
    if (!isInteger(value.type())) {
      throw Errors.type(user + " needs an integer, not '" + value.type() + "'", value.span());
    }
    return Folding.convert(value, promoted(value.type()));
  }

  /** A scalar as {@code bool}. */
  Expr condition(Expr operand) {
    Expr value = source.accesses.decay(operand);
    if (!isNumber(value.type()) && !(value.type() instanceof PointerType)) {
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
    if (isNumber(from) && (isNumber(to) || to instanceof AtomicType)) {
      return Folding.convert(value, to);
    }
    if (isNumber(from) && to instanceof VectorType vector) {
      return castToVector(value, vector, span);
    }
    if (isNull(value) && (to instanceof PointerType || to == OpaqueType.EVENT)) {
      return new Expr.Zero(to, span);
    }
    if (from instanceof PointerType given && to instanceof PointerType wanted) {
      checkPointer(given, wanted, span);
      return new Expr.Convert(value, to, span);
    }
    if ((from instanceof PointerType && isInteger(to))
        || (isInteger(from) && to instanceof PointerType)) {
      if (to != ScalarType.BOOL) {
        source.warn("pointer", "'" + from + "' is converted to '" + to + "' without a cast", span);
      }
      return new Expr.Convert(value, to, span);
    }
    if (isInteger(from) && to == OpaqueType.SAMPLER) {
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
    if (isNull(value) && (to instanceof PointerType || to == OpaqueType.EVENT)) {
      return new Expr.Zero(to, span);
    }
    if (isNumber(from) && isNumber(to)) {
      return Folding.cast(value, to, span, false);
    }
    if (isNumber(from) && to instanceof VectorType vector) {
      return castToVector(value, vector, span);
    }
    if (from instanceof PointerType given && to instanceof PointerType wanted) {
      if (!encloses(wanted.space(), given.space())
          && !encloses(given.space(), wanted.space())
          && source.frame.purpose != Frame.Purpose.DEBUGGER) {
        throw changesSpace(given, wanted, span);
      }
      return new Expr.Convert(value, to, span);
    }
    if ((from instanceof PointerType && isInteger(to))
        || (isInteger(from) && to instanceof PointerType)) {
      return new Expr.Convert(value, to, span);
    }
    if (from instanceof VectorType
        && (from.equals(to)
            || (to instanceof ScalarType && isInteger(to) && from.size() == to.size()))) {
      return new Expr.Reinterpret(value, to, span);
    }
    if (to instanceof ArrayType) {
      throw cannotConvert(from, to, span);
    }
    return implicit(value, to);
  }

  /** True becomes all ones, as in the result of a vector comparison. */
  private Expr castToVector(Expr number, VectorType type, Span span) {
    return splat(
        number.type() == ScalarType.BOOL ? source.operators.unary("-", number, span) : number,
        type,
        span);
  }

  private void checkPointer(PointerType from, PointerType to, Span span) {
    if (!encloses(to.space(), from.space())) {
      throw changesSpace(from, to, span);
    }
    if (from.pointee() != VoidType.VOID
        && to.pointee() != VoidType.VOID
        && !source.linker.same(from.pointee(), to.pointee())) {
      source.warn("pointer", "'" + from + "' is converted to the incompatible '" + to + "'", span);
    } else if (dropsQualifier(from, to)) {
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
    boolean sameWidth = from instanceof VectorType && from.lanes() == to.lanes();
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
