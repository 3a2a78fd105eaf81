package cldb.engine.builtins;

import static cldb.engine.builtins.Table.UNARY;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.fault.CheckKind;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ScalarType;
import java.util.Locale;

/**
 * The work-group and sub-group functions, which are the same since a group has one sub-group.
 *
 * <p>Work-items run in order between barriers, so one cell of local memory can carry a running
 * total from each to the next. Its accesses are atomic only so that the race check accepts them,
 * and its barriers fence nothing, so that they hide none of the program's own races.
 */
final class CollectiveRows {
  private static final Gentypes VALUES =
      Gentypes.of(INT, UINT, LONG, ULONG, FLOAT, DOUBLE, HALF).scalars();

  private CollectiveRows() {}

  static void declare(Table table) {
    declare(table, "work_group_");
    declare(table, "sub_group_");
    if (table.row("work_group_broadcast")) {
      for (int dimensions = 1; dimensions <= 3; dimensions++) {
        String signature = "gentype(gentype" + ", size_t".repeat(dimensions) + ")";
        table.addLanewise(VALUES, signature, in -> broadcast(in.call(), chosenId(in.call())));
      }
    }
    if (table.row("sub_group_broadcast")) {
      table.addLanewise(
          VALUES, "gentype(gentype, uint)", in -> broadcast(in.call(), in.y().to(ULONG)));
    }
  }

  private static void declare(Table table, String prefix) {
    if (!table.section(prefix)) {
      return;
    }
    if (table.prefixedRow(prefix, "all", "any")) {
      Operator operator = table.name().endsWith("all") ? Operator.MIN : Operator.MAX;
      table.addLanewise("int(int)", in -> reduce(in.call(), in.x().to(BOOL).to(INT), operator));
    }
    for (Operator operator : Operator.values()) {
      String name = operator.name().toLowerCase(Locale.ROOT);
      if (table.prefixedRow(prefix, "reduce_" + name)) {
        table.addLanewise(VALUES, UNARY, in -> reduce(in.call(), in.x(), operator));
      }
      if (table.prefixedRow(prefix, "scan_inclusive_" + name)) {
        table.addLanewise(VALUES, UNARY, in -> scan(in.call(), operator).including);
      }
      if (table.prefixedRow(prefix, "scan_exclusive_" + name)) {
        table.addLanewise(VALUES, UNARY, in -> scan(in.call(), operator).before);
      }
    }
  }

  private static Lane reduce(Call call, Lane value, Operator operator) {
    Lane cell = enter(call);
    accumulate(call, cell, value.precise(), operator);
    return leave(call, cell, value.precise().type());
  }

  private static Totals scan(Call call, Operator operator) {
    return accumulate(call, enter(call), call.scalar(0).precise(), operator);
  }

  private static Totals accumulate(Call call, Lane cell, Lane value, Operator operator) {
    Lane isFirst = WorkItemRows.localLinearId(call).equalTo(call.constant(ULONG, 0));
    call.when(isFirst, () -> Accesses.atomic(AtomicOp.EXCHANGE, cell, operator.identity(value)));
    Lane before = Accesses.atomicLoad(cell, value.type());
    Lane including = isFirst.choose(value, operator.apply(before, value));
    Accesses.atomic(AtomicOp.EXCHANGE, cell, including);
    return new Totals(before, including);
  }

  private static Lane broadcast(Call call, Lane source) {
    Lane value = call.scalar(0).precise();
    guardInside(call, source, WorkItemRows.volume(call, Geometry.LOCAL_SIZE));
    Lane cell = enter(call);
    call.when(
        WorkItemRows.localLinearId(call).equalTo(source),
        () -> Accesses.atomic(AtomicOp.EXCHANGE, cell, value));
    return leave(call, cell, value.type());
  }

  /** The linear form of the local id that follows a broadcast's value. */
  private static Lane chosenId(Call call) {
    Lane id = call.scalar(call.count() - 1);
    for (int dimension = call.count() - 3; dimension >= 0; dimension--) {
      Lane size = WorkItemRows.query(call, Geometry.LOCAL_SIZE, dimension);
      guardInside(call, call.scalar(1 + dimension), size);
      id = id.times(size).plus(call.scalar(1 + dimension));
    }
    return id;
  }

  private static void guardInside(Call call, Lane id, Lane size) {
    String message = "broadcast from a work-item outside the work-group";
    call.code().guard(size.atMost(id).operand(), CheckKind.OUT_OF_BOUNDS, message);
  }

  /** Waits until nobody reads the cell of an earlier visit, and gives a pointer to it. */
  private static Lane enter(Call call) {
    call.code().add(new Instruction.Barrier(Constant.of(0)));
    return Accesses.hiddenVariable(call, ULONG, AddressSpace.LOCAL);
  }

  private static Lane leave(Call call, Lane cell, ScalarType type) {
    call.code().add(new Instruction.Barrier(Constant.of(0)));
    return Accesses.atomicLoad(cell, type);
  }

  private record Totals(Lane before, Lane including) {}

  private enum Operator {
    ADD,
    MIN,
    MAX;

    Lane apply(Lane total, Lane value) {
      return switch (this) {
        case ADD -> total.plus(value);
        case MIN -> total.min(value);
        case MAX -> total.max(value);
      };
    }

    Lane identity(Lane like) {
      if (this == ADD) {
        return like.constant(0);
      }
      ScalarType type = like.type();
      return type.isFloating()
          ? like.constant(this == MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY)
          : like.constant(this == MIN ? Scalars.greatest(type) : Scalars.least(type));
    }
  }
}
