package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Extent;
import cldb.engine.memory.Pointers;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;

/**
 * Checks the subscript of an array in a struct, whose overrun can stay inside the allocation. The
 * access goes ahead, as on a device. Arrays that programs overrun on purpose are left alone.
 */
public final class MemberBounds {
  private MemberBounds() {}

  /** Emits the check for a subscript of the array at {@code start}, if it is one that has any. */
  static void check(CodeBuilder code, Place array, Address start, Operand index) {
    if (!(array instanceof Place.Member member && member.type() instanceof ArrayType type)
        || !endsWhereItSays(member, type)
        || (index instanceof Constant known && known.bits() >= 0 && known.bits() < type.length())) {
      return;
    }
    Label inside = new Label();
    Label outside = new Label();
    Operand wide = index.kind() == Kind.I32 ? code.compute(Opcode.I32_TO_I64, index) : index;
    Constant length = Constant.of(type.length());
    code.branch(code.compute(Opcode.ULT_I64, wide, length), inside, outside);
    code.add(outside);
    Constant stride = Constant.of(type.element().size());
    code.perform(MemberBounds.class, "overrun", start.materialize(code), wide, length, stride);
    code.add(inside);
  }

  /** Raises the fault, unless the element is outside its allocation, which the access will tell. */
  public static void overrun(
      WorkItemContext item, long start, long index, long length, long stride) {
    long element = Pointers.add(start, index, stride);
    Allocation whole = item.allocation(element);
    long offset = whole == null ? 0 : whole.offsetOf(element);
    if (whole != null && whole.contains(offset, stride)) {
      Extent reached = new Extent(whole, offset, stride);
      item.fault(
          CheckKind.OUT_OF_BOUNDS,
          () ->
              "index %d is outside a struct's array of %d elements, and reaches %s (%s) of %s"
                  .formatted(index, length, reached.path(), reached.bytes(), whole.describe()));
    }
  }

  /** An array of one element marks a place, and one in a union is a view of the other members. */
  private static boolean endsWhereItSays(Place.Member member, ArrayType type) {
    return type.length() > 1 && !isInUnion(member) && !mayGoOn(member);
  }

  private static boolean isInUnion(Place place) {
    return place instanceof Place.Member member
        && (structOf(member).isUnion() || isInUnion(member.base()));
  }

  /** As {@code p->last} does where the struct is the head of a longer block of memory. */
  private static boolean mayGoOn(Place place) {
    return switch (place) {
      case Place.Member member ->
          structOf(member).fields().getLast().equals(member.field()) && mayGoOn(member.base());
      case Place.Dereference target ->
          !(target.pointer() instanceof Expr.PointerAdd add)
              || (add.index() instanceof Expr.IntConstant index && index.value() == 0);
      default -> false;
    };
  }

  private static StructType structOf(Place.Member member) {
    return (StructType) member.base().type();
  }
}
