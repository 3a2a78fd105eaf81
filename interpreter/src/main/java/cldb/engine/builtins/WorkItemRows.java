package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Opcode;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** The work-item functions. A sub-group is a run of local linear ids, and the last may be short. */
final class WorkItemRows {
  private static final int DIMENSIONS = 3;

  private WorkItemRows() {}

  static void declare(RowLookup table) {
    if (table.row(
        "get_global_size",
        "get_global_offset",
        "get_global_id",
        "get_local_size",
        "get_enqueued_local_size",
        "get_local_id",
        "get_num_groups",
        "get_group_id")) {
      String question = table.name().substring("get_".length());
      table.add("size_t(uint)", new Question(Geometry.valueOf(question.toUpperCase(Locale.ROOT))));
    }
    // No program can name these two, so they are in no list of names either.
    if (table.name().equals("@launch") || table.name().equals("@nth")) {
      Geometry asked = table.name().equals("@nth") ? Geometry.NTH : Geometry.LAUNCH;
      table.addComponentwise("long()", in -> query(in.call(), asked, 0));
    }
    if (table.row("get_work_dim")) {
      table.addComponentwise("uint()", in -> query(in.call(), Geometry.WORK_DIM, 0));
    }
    if (table.row("get_global_linear_id")) {
      table.addComponentwise("size_t()", in -> globalLinearId(in.call()));
    }
    if (table.row("get_local_linear_id")) {
      table.addComponentwise("size_t()", in -> localLinearId(in.call()));
    }
    if (table.row("get_sub_group_local_id")) {
      table.addComponentwise("uint()", in -> lane(in.call()));
    }
    if (table.row("get_sub_group_size")) {
      table.addComponentwise("uint()", in -> lanes(in.call()));
    }
    if (table.row("get_max_sub_group_size")) {
      table.addComponentwise("uint()", in -> largestSubGroup(in.call()));
    }
    if (table.row("get_num_sub_groups", "get_enqueued_num_sub_groups")) {
      Geometry size =
          table.name().contains("enqueued") ? Geometry.ENQUEUED_LOCAL_SIZE : Geometry.LOCAL_SIZE;
      table.addComponentwise("uint()", in -> subGroups(in.call(), size));
    }
    if (table.row("get_sub_group_id")) {
      table.addComponentwise(
          "uint()", in -> byWidth(in.call(), Opcode.UDIV_I32, localLinearId(in.call())));
    }
  }

  /** The lanes of a full sub-group. */
  static Scalar width(BuiltinCall call) {
    return query(call, Geometry.SUB_GROUP_SIZE, 0).to(UINT);
  }

  /** The work-item's place in its sub-group. */
  static Scalar lane(BuiltinCall call) {
    return byWidth(call, Opcode.UREM_I32, localLinearId(call));
  }

  /** The local linear id of the sub-group's first work-item. */
  static Scalar firstLane(BuiltinCall call) {
    return localLinearId(call).to(UINT).minus(lane(call));
  }

  /** The size of the work-item's own sub-group. */
  static Scalar lanes(BuiltinCall call) {
    return volume(call, Geometry.LOCAL_SIZE).to(UINT).minus(firstLane(call)).min(width(call));
  }

  static Scalar largestSubGroup(BuiltinCall call) {
    return volume(call, Geometry.ENQUEUED_LOCAL_SIZE).to(UINT).min(width(call));
  }

  private static Scalar subGroups(BuiltinCall call, Geometry size) {
    Scalar last = volume(call, size).minus(call.constant(ULONG, 1));
    return byWidth(call, Opcode.UDIV_I32, last).plus(call.constant(UINT, 1));
  }

  private static Scalar byWidth(BuiltinCall call, Opcode division, Scalar id) {
    return id.with(
        UINT, call.code().compute(division, id.to(UINT).operand(), width(call).operand()));
  }

  static Scalar query(BuiltinCall call, Geometry geometry, int dimension) {
    return new Scalar(call.code(), ULONG, call.code().query(geometry, Constant.of(dimension)));
  }

  static Scalar localLinearId(BuiltinCall call) {
    return linear(call, Geometry.LOCAL_SIZE, d -> query(call, Geometry.LOCAL_ID, d));
  }

  /** The product of a size over all dimensions. */
  static Scalar volume(BuiltinCall call, Geometry size) {
    return query(call, size, 0).times(query(call, size, 1)).times(query(call, size, 2));
  }

  private static Scalar globalLinearId(BuiltinCall call) {
    return linear(
        call,
        Geometry.GLOBAL_SIZE,
        d -> query(call, Geometry.GLOBAL_ID, d).minus(query(call, Geometry.GLOBAL_OFFSET, d)));
  }

  private static Scalar linear(BuiltinCall call, Geometry size, IntFunction<Scalar> id) {
    Scalar linear = id.apply(DIMENSIONS - 1);
    for (int dimension = DIMENSIONS - 2; dimension >= 0; dimension--) {
      linear = linear.times(query(call, size, dimension)).plus(id.apply(dimension));
    }
    return linear;
  }

  /** Not a lambda, because nearly every kernel needs it and a lambda is slower to start. */
  private record Question(Geometry geometry) implements Expansion {
    @Override
    public List<Scalar> expand(BuiltinCall call) {
      Scalar dimension = call.scalar(0);
      return List.of(dimension.with(ULONG, call.code().query(geometry, dimension.operand())));
    }
  }
}
