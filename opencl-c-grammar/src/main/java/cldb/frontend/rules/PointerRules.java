package cldb.frontend.rules;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;

/** What pointers may be converted to and moved by. */
public final class PointerRules {
  private PointerRules() {}

  /** Whether a value is 0 or {@code NULL}. */
  public static boolean isNull(Expr value) {
    return (value instanceof Expr.IntConstant constant && constant.value() == 0)
        || (value instanceof Expr.Zero
            && value.type() instanceof PointerType pointer
            && pointer.pointee() == VoidType.VOID);
  }

  /** Whether every pointer into {@code from} is also one into {@code to}. */
  public static boolean encloses(AddressSpace to, AddressSpace from) {
    return to == from || (to == AddressSpace.GENERIC && from != AddressSpace.CONSTANT);
  }

  public static boolean dropsQualifier(PointerType from, PointerType to) {
    return (from.isConst() && !to.isConst() && to.space() != AddressSpace.CONSTANT)
        || (from.isVolatile() && !to.isVolatile());
  }

  public static Expr toPointer(Expr value, PointerType type) {
    if (isNull(value)) {
      return new Expr.Zero(type, value.span());
    }
    return value.type().equals(type) ? value : new Expr.Convert(value, type, value.span());
  }

  public static PointerType steppable(Type type, Span span) {
    PointerType pointer = (PointerType) type;
    if (!pointer.pointee().isComplete() && pointer.pointee() != VoidType.VOID) {
      throw Errors.type(
          "cannot do arithmetic on a pointer to the incomplete type '" + pointer.pointee() + "'",
          span);
    }
    return pointer;
  }
}
