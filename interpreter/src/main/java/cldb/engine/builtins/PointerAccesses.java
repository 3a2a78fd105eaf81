package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.ULONG;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Emits the loads and stores of built-ins that take pointers. */
final class PointerAccesses {
  private PointerAccesses() {}

  /** The pointer moved by {@code index} times {@code stride} bytes. */
  static Scalar moved(Scalar pointer, Scalar index, long stride) {
    return pointer.with(
        ULONG, pointer.code().pointerAdd(pointer.operand(), index.operand(), stride));
  }

  static List<Scalar> load(Scalar pointer, ScalarType type, int count, int alignment) {
    List<Scalar> components = new ArrayList<>();
    for (Operand cell :
        pointer.code().load(Cell.of(type), count, pointer.operand(), 0, alignment)) {
      components.add(type == HALF ? pointer.with(USHORT, cell).as(HALF) : pointer.with(type, cell));
    }
    return components;
  }

  static void store(Scalar pointer, List<Scalar> components, int alignment) {
    List<Operand> cells = new ArrayList<>();
    for (Scalar component : components) {
      cells.add((component.type() == HALF ? component.as(USHORT) : component).operand());
    }
    Cell cell = Cell.of(components.getFirst().type());
    pointer.code().store(cell, cells, pointer.operand(), 0, alignment);
  }

  /** Gives the old value. A floating-point value takes part as its bits. */
  static Scalar atomic(AtomicOp op, Scalar pointer, Scalar value) {
    Scalar bits = value.asSigned();
    Operand old = pointer.code().atomic(op, pointer.operand(), bits.operand());
    return bits.with(bits.type(), old).as(value.type());
  }

  static Scalar atomicLoad(Scalar pointer, ScalarType type) {
    return atomic(
        AtomicOp.LOAD, pointer, pointer.with(type, Constant.zero(ScalarTypes.kind(type))));
  }

  /** A variable of the call's own, which the program cannot name. */
  static Scalar hiddenVariable(BuiltinCall call, Type type, AddressSpace space) {
    MemoryVariable variable = call.code().declare("", type, space, type.alignment());
    return new Scalar(call.code(), ULONG, variable.pointer());
  }
}
