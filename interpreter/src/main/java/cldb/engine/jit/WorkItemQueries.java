package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.GroupMethod;
import java.util.List;

/** Answers the work-item functions from the group's fields. */
final class WorkItemQueries {

  private final Emitter code;
  private final Shape shape;

  WorkItemQueries(Emitter code, Shape shape) {
    this.code = code;
    this.shape = shape;
  }

  Operand query(Geometry geometry, Operand dimension) {
    if (!(dimension instanceof Constant(Kind _, long bits)) || bits < 0 || bits > 2) {
      return code.ask(GroupMethod.QUERY, Kind.I64, Constant.of(geometry.ordinal()), dimension);
    }
    int d = (int) bits;

    return switch (geometry) {
      case GLOBAL_ID -> code.sum(code.field(GroupField.FIRST_X.inDimension(d)), localId(d));
      case LOCAL_ID -> localId(d);
      case SUB_GROUP_SIZE -> Constant.of((long) shape.subGroupSize());
      case GROUP_ID -> code.field(GroupField.GROUP_X.inDimension(d));
      case LOCAL_SIZE ->
          shape.isUniform()
              ? Constant.of((long) shape.localSize().get(d))
              : code.widen(code.field(GroupField.SIZE_X.inDimension(d)));
      case ENQUEUED_LOCAL_SIZE ->
          shape.localSize().isEmpty()
              ? ofLaunch(geometry, d)
              : Constant.of((long) shape.localSize().get(d));
      case WORK_DIM, GLOBAL_SIZE, GLOBAL_OFFSET, NUM_GROUPS, LAUNCH, NTH -> ofLaunch(geometry, d);
    };
  }

  private Operand ofLaunch(Geometry geometry, int dimension) {
    return code.invariant(
        Kind.I64, List.of(geometry, dimension), group -> group.query(geometry, dimension));
  }

  private Operand localId(int dimension) {
    Operand id = code.field(GroupField.LOCAL_X.inDimension(dimension));
    if (shape.localSize().isEmpty()) {
      return code.widen(id);
    }
    // The mask changes nothing, but shows HotSpot the range, so that tests on local tiles fold.
    int mask = Integer.highestOneBit(2 * shape.localSize().get(dimension) - 1) - 1;
    return mask == 0
        ? Constant.of(0L)
        : code.widen(code.compute(Opcode.AND_I32, id, Constant.of(mask)));
  }

  /** The work-item's place in its group, as an I64. */
  Operand linearId() {
    return code.widen(
        code.compute(
            Opcode.ADD_I32, code.field(GroupField.ROW_START), code.field(GroupField.LOCAL_X)));
  }
}
