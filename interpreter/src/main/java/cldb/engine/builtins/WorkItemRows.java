package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** The work-item functions. A work-group has one sub-group, which holds all its work-items. */
final class WorkItemRows {
  private static final int DIMENSIONS = 3;

  private WorkItemRows() {}

  static void declare(Table table) {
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
      table.addLanewise("long()", in -> query(in.call(), asked, 0));
    }
    if (table.row("get_work_dim")) {
      table.addLanewise("uint()", in -> query(in.call(), Geometry.WORK_DIM, 0));
    }
    if (table.row("get_global_linear_id")) {
      table.addLanewise("size_t()", in -> globalLinearId(in.call()));
    }
    if (table.row("get_local_linear_id")) {
      table.addLanewise("size_t()", in -> localLinearId(in.call()));
    }
    if (table.row("get_sub_group_local_id")) {
      table.addLanewise("uint()", in -> localLinearId(in.call()));
    }
    if (table.row("get_sub_group_size")) {
      table.addLanewise("uint()", in -> volume(in.call(), Geometry.LOCAL_SIZE));
    }
    if (table.row("get_max_sub_group_size")) {
      table.addLanewise("uint()", in -> volume(in.call(), Geometry.ENQUEUED_LOCAL_SIZE));
    }
    if (table.row("get_num_sub_groups", "get_enqueued_num_sub_groups")) {
      table.addLanewise("uint()", in -> in.call().constant(UINT, 1));
    }
    if (table.row("get_sub_group_id")) {
      table.addLanewise("uint()", in -> in.call().constant(UINT, 0));
    }
  }

  static Lane query(Call call, Geometry geometry, int dimension) {
    return new Lane(call.code(), ULONG, call.code().query(geometry, Constant.of(dimension)));
  }

  static Lane localLinearId(Call call) {
    return linear(call, Geometry.LOCAL_SIZE, d -> query(call, Geometry.LOCAL_ID, d));
  }

  /** The product of a size over all dimensions. */
  static Lane volume(Call call, Geometry size) {
    return query(call, size, 0).times(query(call, size, 1)).times(query(call, size, 2));
  }

  private static Lane globalLinearId(Call call) {
    return linear(
        call,
        Geometry.GLOBAL_SIZE,
        d -> query(call, Geometry.GLOBAL_ID, d).minus(query(call, Geometry.GLOBAL_OFFSET, d)));
  }

  private static Lane linear(Call call, Geometry size, IntFunction<Lane> id) {
    Lane linear = id.apply(DIMENSIONS - 1);
    for (int dimension = DIMENSIONS - 2; dimension >= 0; dimension--) {
      linear = linear.times(query(call, size, dimension)).plus(id.apply(dimension));
    }
    return linear;
  }

  /** Not a lambda, because nearly every kernel needs it and a lambda is slower to start. */
  private record Question(Geometry geometry) implements Expansion {
    @Override
    public List<Lane> expand(Call call) {
      Lane dimension = call.scalar(0);
      return List.of(dimension.with(ULONG, call.code().query(geometry, dimension.operand())));
    }
  }
}
