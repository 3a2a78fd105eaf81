package cldb.frontend.tree;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.source.Span;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value. Operands are evaluated from left to right.
 *
 * <p>Operands of operators are scalars and vectors, never enums. Where the text says "condition",
 * the type is {@code bool}. Operators on scalar constants are already folded, except where that
 * would fault.
 */
public sealed interface Expr {
  Type type();

  Span span();

  /** An integer, extended to 64 bits by its type's sign. */
  record IntConstant(long value, ScalarType type, Span span) implements Expr {}

  /** A floating-point number, already rounded to its type. */
  record FloatConstant(double value, ScalarType type, Span span) implements Expr {}

  /** All bits zero: a null pointer, no event, or a vector of zeros. */
  record Zero(Type type, Span span) implements Expr {}

  /** Reads a place, which may be a whole struct. Only a debugger's expression reads an array. */
  record Load(Place place) implements Expr {
    @Override
    public Type type() {
      return place.type();
    }

    @Override
    public Span span() {
      return place.span();
    }
  }

  /** {@code &place}, or the decay of an array. The place is never part of a vector. */
  record AddressOf(Place place, PointerType type, Span span) implements Expr {}

  /**
   * Changes a value's type as a C cast does: between scalars, enums, atomics and pointers (to
   * {@code bool} is a test against zero), from {@code uint} to a sampler, between accesses of an
   * image, or from anything to void. Never makes a vector.
   */
  record Convert(Expr operand, Type type, Span span) implements Expr {}

  /** {@code as_T}: the same bytes as another scalar or vector of the same size. */
  record Reinterpret(Expr operand, Type type, Span span) implements Expr {}

  /** A scalar of the element type, copied to every component. */
  record Splat(Expr operand, VectorType type, Span span) implements Expr {}

  /** A vector from scalars and shorter vectors of its element type. */
  record VectorLiteral(List<Expr> parts, VectorType type, Span span) implements Expr {}

  /**
   * Components of a vector that is not a place; a scalar for one component. See {@link
   * Place.Components}.
   */
  record Swizzle(Expr vector, List<Integer> components, Type type, Span span) implements Expr {}

  /** An operator on a value of the result's type. {@code !x} is a {@link Compare} with zero. */
  record Unary(UnaryOperator operator, Expr operand, Type type, Span span) implements Expr {}

  /** An operator on two values of the result's type. Shift counts are not masked yet. */
  record Binary(BinaryOperator operator, Expr left, Expr right, Type type, Span span)
      implements Expr {}

  /**
   * Compares two scalars, pointers or vectors of one type. Gives 0 or 1 as {@code int} or {@code
   * bool}, or for vectors 0 or -1 in signed components as wide as the operands'.
   */
  record Compare(Comparison operator, Expr left, Expr right, Type type, Span span)
      implements Expr {}

  /**
   * Short-circuit {@code &&} or {@code ||} of two conditions, as {@code int} or {@code bool}. On
   * vectors these operators become a {@link Binary} of two comparisons.
   */
  record Logical(boolean isAnd, Expr left, Expr right, ScalarType type, Span span)
      implements Expr {}

  /** {@code ?:} on a condition. Both arms have the result's type, which may be void or a struct. */
  record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Type type, Span span)
      implements Expr {}

  /** {@code ?:} on an integer vector: evaluates both arms and picks by each component's top bit. */
  record Select(Expr mask, Expr whenSet, Expr whenClear, VectorType type, Span span)
      implements Expr {}

  /** A pointer moved by {@code index}, a {@code long}, times its {@link PointerType#stride}. */
  record PointerAdd(Expr pointer, Expr index, PointerType type, Span span) implements Expr {}

  /** The distance between two pointers as a {@code long}, in units of {@code stride} bytes. */
  record PointerDifference(Expr left, Expr right, long stride, Span span) implements Expr {
    @Override
    public Type type() {
      return ScalarType.LONG;
    }
  }

  /** Stores a value of the target's type, and yields it. */
  record Assign(Place target, Expr value, Span span) implements Expr {
    @Override
    public Type type() {
      return target.type();
    }
  }

  /**
   * {@code op=}, {@code ++} and {@code --}: finds the target once, converts its value to {@code
   * computation}, applies the operator, and stores the result converted back.
   *
   * @param operand of type {@code computation}, but a {@code long} index when that is a pointer
   * @param computation for a vector or pointer target, the target's own type
   * @param yieldsOld true for the postfix forms
   */
  record Update(
      BinaryOperator operator,
      Place target,
      Expr operand,
      Type computation,
      boolean yieldsOld,
      Span span)
      implements Expr {
    @Override
    public Type type() {
      return target.type();
    }
  }

  /** Calls a function of the program. Structs are passed and returned by value. */
  record Call(FunctionDefinition function, List<Expr> arguments, Span span) implements Expr {
    @Override
    public Type type() {
      return function.result();
    }
  }

  /** Calls a built-in function. */
  record BuiltinCall(BuiltinOverload overload, List<Expr> arguments, Span span) implements Expr {
    @Override
    public Type type() {
      return overload.result();
    }
  }

  /**
   * An {@code asm} statement. Its operands are scalars and pointers, and the outputs come first.
   *
   * @param code the library's own handle, which the front end only carries
   */
  record Assembly(Object code, List<Output> outputs, List<Expr> inputs, Span span) implements Expr {
    /** A place that it writes, and perhaps reads first. */
    public record Output(Place target, boolean isRead) {}

    @Override
    public Type type() {
      return VoidType.VOID;
    }
  }

  /** Evaluates {@code first} for its effects, then yields {@code second}. */
  record Comma(Expr first, Expr second, Type type, Span span) implements Expr {}

  /** {@code ({ statements; result; })}, which is void with no result. Jumps may leave it. */
  record Statements(List<Stmt> statements, @Nullable Expr result, Type type, Span span)
      implements Expr {}
}
