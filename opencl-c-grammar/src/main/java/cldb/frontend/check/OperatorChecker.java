package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.PointerRules;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Comparison;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.UnaryOperator;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.List;

/** The arithmetic, relational and logical operators. */
final class OperatorChecker {
  private final SourceChecker source;

  OperatorChecker(SourceChecker source) {
    this.source = source;
  }

  static BinaryOperator arithmetic(String operator) {
    return switch (operator) {
      case "+", "+=", "++" -> BinaryOperator.ADD;
      case "-", "-=", "--" -> BinaryOperator.SUBTRACT;
      case "*", "*=" -> BinaryOperator.MULTIPLY;
      case "/", "/=" -> BinaryOperator.DIVIDE;
      case "%", "%=" -> BinaryOperator.REMAINDER;
      case "<<", "<<=" -> BinaryOperator.SHIFT_LEFT;
      case ">>", ">>=" -> BinaryOperator.SHIFT_RIGHT;
      case "&", "&=" -> BinaryOperator.AND;
      case "|", "|=" -> BinaryOperator.OR;
      default -> BinaryOperator.XOR;
    };
  }

  static Rejection invalid(String operator, Expr left, Expr right, Span span) {
    return Errors.type(
        "'" + operator + "' cannot be applied to '" + left.type() + "' and '" + right.type() + "'",
        span);
  }

  Expr unary(String operator, Expr operand, Span span) {
    Expr value = source.accesses.decay(operand);
    Type type = value.type();
    boolean negates = operator.equals("!");
    if (!(Types.isArithmetic(type) || (negates && type instanceof PointerType))
        || (operator.equals("~") && Types.isFloating(type))) {
      throw Errors.type("'" + operator + "' cannot be applied to '" + type + "'", span);
    }
    if (negates) {
      return compare(Comparison.EQUAL, operator, value, zero(type, span), span);
    }
    Type result = type instanceof VectorType ? type : Types.promoted(type);
    if (operator.equals("+")) {
      return source.conversions.cast(value, result, span);
    }
    UnaryOperator kind = operator.equals("-") ? UnaryOperator.NEGATE : UnaryOperator.COMPLEMENT;
    return Folding.unary(kind, convert(value, result), span, false);
  }

  Expr binary(String operator, Expr first, Expr second, Span span) {
    Expr left = source.accesses.decay(first);
    Expr right = source.accesses.decay(second);
    return switch (operator) {
      case "==" -> compare(Comparison.EQUAL, operator, left, right, span);
      case "!=" -> compare(Comparison.NOT_EQUAL, operator, left, right, span);
      case "<" -> compare(Comparison.LESS, operator, left, right, span);
      case "<=" -> compare(Comparison.LESS_OR_EQUAL, operator, left, right, span);
      case ">" -> compare(Comparison.GREATER, operator, left, right, span);
      case ">=" -> compare(Comparison.GREATER_OR_EQUAL, operator, left, right, span);
      case "&&", "||" -> logical(operator, left, right, span);
      default -> {
        if (left.type() instanceof PointerType || right.type() instanceof PointerType) {
          yield pointerArithmetic(operator, left, right, span);
        }
        Type type = computationType(operator, left, right, span);
        yield Folding.binary(
            arithmetic(operator), convert(left, type), convert(right, type), span, false);
      }
    };
  }

  /** The type in which an arithmetic operator works, or an error. */
  Type computationType(String operator, Expr left, Expr right, Span span) {
    BinaryOperator kind = arithmetic(operator);
    boolean takesFloats = kind.compareTo(BinaryOperator.REMAINDER) < 0;
    if (!Types.isArithmetic(left.type())
        || !Types.isArithmetic(right.type())
        || (!takesFloats && (Types.isFloating(left.type()) || Types.isFloating(right.type())))) {
      throw invalid(operator, left, right, span);
    }
    if (kind == BinaryOperator.SHIFT_LEFT || kind == BinaryOperator.SHIFT_RIGHT) {
      if (right.type() instanceof VectorType
          && right.type().components() != left.type().components()) {
        throw invalid(operator, left, right, span);
      }
      return left.type() instanceof VectorType ? left.type() : Types.promoted(left.type());
    }
    Type type = commonType(operator, left, right, span);
    boolean divides = kind == BinaryOperator.DIVIDE || kind == BinaryOperator.REMAINDER;
    if (divides
        && !Types.isFloating(type)
        && right instanceof Expr.IntConstant divisor
        && divisor.value() == 0) {
      source.warn("division-by-zero", "the divisor is zero", span);
    }
    return type;
  }

  /** The one type that two numbers or vectors are brought to, or an error. */
  Type commonType(String operator, Expr left, Expr right, Span span) {
    Type a = left.type();
    Type b = right.type();
    if (Types.isNumber(a) && Types.isNumber(b)) {
      return Types.common(a, b);
    }
    if (!Types.isArithmetic(a)
        || !Types.isArithmetic(b)
        || (a instanceof VectorType && b instanceof VectorType && !a.equals(b))) {
      throw invalid(operator, left, right, span);
    }
    VectorType vector = (VectorType) (a instanceof VectorType ? a : b);
    Expr scalar = a instanceof VectorType ? right : left;
    ScalarType component = (ScalarType) scalar.type().componentType();
    if (component.isFloating() && vector.element().isInteger()) {
      throw invalid(operator, left, right, span);
    }
    if (component.compareTo(vector.element()) > 0) {
      source.warn(
          "vector",
          "'"
              + component
              + "' outranks the elements of '"
              + vector
              + "', which some compilers refuse",
          scalar.span());
    }
    return vector;
  }

  /** Brings an operand to the type that was chosen for it. */
  Expr convert(Expr operand, Type type) {
    if (!(type instanceof VectorType vector)) {
      return Folding.convert(operand, type);
    }
    if (!(operand.type() instanceof VectorType given)) {
      return Vectors.splat(operand, vector, operand.span());
    }
    // Only a shift count can be a vector of another type.
    return given.equals(vector)
        ? operand
        : source.calls.builtin("convert_" + vector, List.of(operand), operand.span());
  }

  /** The type to which two pointers, or a pointer and an integer, are both converted. */
  PointerType commonPointer(String operator, Expr left, Expr right, Span span) {
    if (left.type() instanceof PointerType a && right.type() instanceof PointerType b) {
      if (PointerRules.isNull(left) || PointerRules.isNull(right)) {
        return PointerRules.isNull(left) ? b : a;
      }
      AddressSpace space = PointerRules.encloses(a.space(), b.space()) ? a.space() : b.space();
      if (!PointerRules.encloses(space, a.space())) {
        throw new Rejection(
            "address-space",
            "'"
                + operator
                + "' cannot mix pointers to "
                + a.space()
                + " and "
                + b.space()
                + " memory",
            span);
      }
      boolean same = source.linker.same(a.pointee(), b.pointee());
      if (!same && a.pointee() != VoidType.VOID && b.pointee() != VoidType.VOID) {
        source.warn("pointer", "'" + operator + "' mixes '" + a + "' and '" + b + "'", span);
      }
      return new PointerType(
          same ? a.pointee() : VoidType.VOID,
          space,
          a.isConst() || b.isConst(),
          a.isVolatile() || b.isVolatile());
    }
    Expr integer = left.type() instanceof PointerType ? right : left;
    if (!Types.isInteger(integer.type())) {
      throw invalid(operator, left, right, span);
    }
    if (!PointerRules.isNull(integer)) {
      source.warn("pointer", "'" + operator + "' mixes a pointer and an integer", span);
    }
    return (PointerType) (integer == right ? left : right).type();
  }

  private Expr compare(Comparison kind, String operator, Expr left, Expr right, Span span) {
    if (left.type() instanceof PointerType || right.type() instanceof PointerType) {
      PointerType type = commonPointer(operator, left, right, span);
      return new Expr.Compare(
          kind,
          PointerRules.toPointer(left, type),
          PointerRules.toPointer(right, type),
          ScalarType.INT,
          span);
    }
    Type type = commonType(operator, left, right, span);
    Type result =
        type instanceof VectorType
            ? ScalarType.integer(type.componentType().size(), true)
                .withComponents(type.components())
            : ScalarType.INT;
    return Folding.compare(kind, convert(left, type), convert(right, type), result, span);
  }

  private Expr logical(String operator, Expr left, Expr right, Span span) {
    boolean isAnd = operator.equals("&&");
    if (!(left.type() instanceof VectorType) && !(right.type() instanceof VectorType)) {
      return Folding.logical(
          isAnd,
          source.conversions.condition(left),
          source.conversions.condition(right),
          ScalarType.INT,
          span);
    }
    Type type = commonType(operator, left, right, span);
    Expr a = compare(Comparison.NOT_EQUAL, operator, convert(left, type), zero(type, span), span);
    Expr b = compare(Comparison.NOT_EQUAL, operator, convert(right, type), zero(type, span), span);
    return new Expr.Binary(isAnd ? BinaryOperator.AND : BinaryOperator.OR, a, b, a.type(), span);
  }

  private Expr pointerArithmetic(String operator, Expr left, Expr right, Span span) {
    if (operator.equals("+") && (Types.isInteger(left.type()) || Types.isInteger(right.type()))) {
      return left.type() instanceof PointerType
          ? source.accesses.add(left, right, span)
          : source.accesses.add(right, left, span);
    }
    if (operator.equals("-") && Types.isInteger(right.type())) {
      return source.accesses.add(
          left,
          Folding.unary(
              UnaryOperator.NEGATE, source.accesses.elementCount(right), right.span(), false),
          span);
    }
    if (operator.equals("-")
        && left.type() instanceof PointerType a
        && right.type() instanceof PointerType b
        && source.linker.same(a.pointee(), b.pointee())) {
      PointerType type = PointerRules.steppable(commonPointer(operator, left, right, span), span);
      return new Expr.PointerDifference(
          PointerRules.toPointer(left, type),
          PointerRules.toPointer(right, type),
          Math.max(1, type.stride()),
          span);
    }
    throw invalid(operator, left, right, span);
  }

  private static Expr zero(Type type, Span span) {
    return type instanceof VectorType
        ? new Expr.Zero(type, span)
        : new Expr.IntConstant(0, ScalarType.INT, span);
  }
}
