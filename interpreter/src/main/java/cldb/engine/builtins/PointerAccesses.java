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
  static Lane moved(Lane pointer, Lane index, long stride) {
    return pointer.with(
        ULONG, pointer.code().pointerAdd(pointer.operand(), index.operand(), stride));
  }

  static List<Lane> load(Lane pointer, ScalarType type, int count, int alignment) {
    List<Lane> lanes = new ArrayList<>();
    for (Operand cell :
        pointer.code().load(Cell.of(type), count, pointer.operand(), 0, alignment)) {
      lanes.add(type == HALF ? pointer.with(USHORT, cell).as(HALF) : pointer.with(type, cell));
    }
    return lanes;
  }

  static void store(Lane pointer, List<Lane> lanes, int alignment) {
    List<Operand> cells = new ArrayList<>();
    for (Lane lane : lanes) {
      cells.add((lane.type() == HALF ? lane.as(USHORT) : lane).operand());
    }
    Cell cell = Cell.of(lanes.getFirst().type());
    pointer.code().store(cell, cells, pointer.operand(), 0, alignment);
  }

  /** Gives the old value. A floating-point value takes part as its bits. */
  static Lane atomic(AtomicOp op, Lane pointer, Lane value) {
    Lane bits = value.asSigned();
    Operand old = pointer.code().atomic(op, pointer.operand(), bits.operand());
    return bits.with(bits.type(), old).as(value.type());
  }

  static Lane atomicLoad(Lane pointer, ScalarType type) {
    return atomic(AtomicOp.LOAD, pointer, pointer.with(type, Constant.zero(LaneTypes.kind(type))));
  }

  /** A variable of the call's own, which the program cannot name. */
  static Lane hiddenVariable(BuiltinCall call, Type type, AddressSpace space) {
    MemoryVariable variable = call.code().declare("", type, space, type.alignment());
    return new Lane(call.code(), ULONG, variable.pointer());
  }
}
