package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.lanes.Fold;
import cldb.engine.builtins.lanes.LaneOperations;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import cldb.engine.schedule.Exchange.Extent;
import cldb.engine.schedule.Meeting;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Emits a meeting at which work-items hand each other values, and the reads that follow it. It
 * fences nothing, so that it hides none of the program's own races.
 *
 * @param values what each has posted; a read names one by its index
 * @param own the work-item's local linear id
 * @param first that of the first work-item that takes part
 * @param count how many take part at most
 */
record Collective(BuiltinCall call, List<Scalar> values, Scalar own, Scalar first, Scalar count) {
  static Collective ofGroup(BuiltinCall call, List<Scalar> values) {
    meet(call, values, Meeting.GROUP);
    Scalar size = WorkItemRows.volume(call, Geometry.LOCAL_SIZE).to(UINT);
    return new Collective(call, values, ownId(call), call.constant(UINT, 0), size);
  }

  /** Among the lanes of the sub-group that come this way together. */
  static Collective ofActiveLanes(BuiltinCall call, List<Scalar> values) {
    meet(call, values, Meeting.SUB_GROUP);
    return new Collective(
        call, values, ownId(call), WorkItemRows.firstLane(call), WorkItemRows.width(call));
  }

  /** The same, with a fault unless all come. */
  static Collective ofSubGroup(BuiltinCall call, List<Scalar> values) {
    Collective collective = ofActiveLanes(call, values);
    requireAllLanes(call);
    return collective;
  }

  /** Follows a meeting of the sub-group. */
  static void requireAllLanes(BuiltinCall call) {
    call.code().perform(LaneOperations.class, "requireAll", WorkItemRows.firstLane(call).operand());
  }

  private static Scalar ownId(BuiltinCall call) {
    return WorkItemRows.localLinearId(call).to(UINT);
  }

  private static void meet(BuiltinCall call, List<Scalar> values, Meeting meeting) {
    Operand own = ownId(call).operand();
    for (int index = 0; index < values.size(); index++) {
      Operand bits = toBits(values.get(index));
      call.code().perform(LaneOperations.class, "post", channel(index), own, bits);
    }
    call.code().add(new Instruction.Barrier(Constant.of(0), meeting));
  }

  /** Only the cluster that the work-item is in. Its size is a power of two. */
  Collective inClustersOf(Scalar size) {
    Scalar start = first.plus(lane().and(size.negated()));
    return new Collective(call, values, own, start, size.min(count));
  }

  /** The work-item's place among those that take part. */
  Scalar lane() {
    return own.minus(first);
  }

  /** The work-item in a lane, with a fault unless that is active. */
  Scalar source(Scalar lane) {
    return first.invoke(LaneOperations.class, "source", own, lane);
  }

  /** The same for one that may lie beyond the sub-group, and then means its own. */
  Scalar neighbour(Scalar lane) {
    return first.invoke(LaneOperations.class, "neighbour", own, lane);
  }

  Scalar read(int index, Scalar source) {
    Operand bits =
        call.code().invoke(LaneOperations.class, "read", channel(index), source.operand());
    return fromBits(bits, values.get(index).type());
  }

  /** Another work-item's values, from one index up to another. */
  List<Scalar> read(int from, int to, Scalar source) {
    List<Scalar> lanes = new ArrayList<>();
    for (int index = from; index < to; index++) {
      lanes.add(read(index, source));
    }
    return lanes;
  }

  Scalar reduce(int index, Combiner combiner) {
    return total(index, combiner, Extent.ALL);
  }

  Scalar total(int index, Combiner combiner, Extent extent) {
    Scalar value = values.get(index);
    Fold fold = combiner.foldOf(value.precise().type());
    Operand bits =
        call.code()
            .invoke(
                LaneOperations.class,
                "total",
                channel(index),
                first.operand(),
                count.operand(),
                own.operand(),
                Constant.of(extent.ordinal()),
                Constant.of(fold.ordinal()),
                toBits(combiner.identity(value)));
    return fromBits(bits, value.type());
  }

  private static Constant channel(int index) {
    return Constant.of(index * LaneOperations.CHANNELS_PER_VALUE);
  }

  /** A half travels as a float, so that a total rounds to half only at its end. */
  private static Operand toBits(Scalar value) {
    Scalar precise = value.precise();
    return (precise.type().isFloating() ? precise.asSigned() : precise).to(LONG).operand();
  }

  private Scalar fromBits(Operand bits, ScalarType type) {
    Scalar wide = own.with(LONG, bits);
    if (type == DOUBLE) {
      return wide.as(DOUBLE);
    }
    return (type.isFloating() ? wide.to(INT).as(FLOAT) : wide).to(type);
  }
}
