package cldb.engine.builtins;

import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.Geometry;
import cldb.engine.fault.CheckKind;
import cldb.engine.schedule.Exchange.Extent;
import java.util.List;

/** Votes, reductions and scans, in a work-group and in a sub-group. */
final class CollectiveRows {
  private static final Gentypes GROUP_VALUES =
      Gentypes.of(INT, UINT, LONG, ULONG, FLOAT, DOUBLE, HALF).scalars();

  /** Who takes part. */
  private enum Scope {
    GROUP("work_group_"),
    SUB_GROUP("sub_group_"),
    INTEL("intel_sub_group_"),
    ACTIVE_LANES("sub_group_non_uniform_"),
    CLUSTER("sub_group_clustered_");

    final String prefix;

    Scope(String prefix) {
      this.prefix = prefix;
    }

    Collective meet(BuiltinCall call, Scalar value) {
      return switch (this) {
        case GROUP -> Collective.ofGroup(call, List.of(value));
        case SUB_GROUP, INTEL -> Collective.ofSubGroup(call, List.of(value));
        case ACTIVE_LANES -> Collective.ofActiveLanes(call, List.of(value));
        case CLUSTER ->
            Collective.ofActiveLanes(call, List.of(value))
                .inClustersOf(ShuffleLaneRows.clusterSize(call, call.scalar(1)));
      };
    }
  }

  private CollectiveRows() {}

  static void declare(RowLookup table) {
    for (Scope scope : Scope.values()) {
      if (table.section(scope.prefix)) {
        declareVotes(table, scope);
        declareTotals(table, scope, "reduce_", Extent.ALL);
        if (scope != Scope.CLUSTER) {
          declareTotals(table, scope, "scan_inclusive_", Extent.THROUGH_OWN);
          declareTotals(table, scope, "scan_exclusive_", Extent.BEFORE_OWN);
        }
      }
    }
    if (table.row("work_group_broadcast")) {
      for (int dimensions = 1; dimensions <= 3; dimensions++) {
        String signature = "gentype(gentype" + ", size_t".repeat(dimensions) + ")";
        table.addComponentwise(GROUP_VALUES, signature, in -> broadcast(in.call()));
      }
    }
  }

  private static void declareVotes(RowLookup table, Scope scope) {
    if (scope != Scope.CLUSTER
        && scope != Scope.INTEL
        && table.prefixedRow(scope.prefix, "all", "any")) {
      Combiner combiner = table.name().endsWith("all") ? Combiner.AND : Combiner.OR;
      table.addComponentwise(
          "int(int)", in -> scope.meet(in.call(), truth(in.x())).reduce(0, combiner));
    }
  }

  private static void declareTotals(RowLookup table, Scope scope, String verb, Extent extent) {
    boolean hasAllOperators = scope == Scope.ACTIVE_LANES || scope == Scope.CLUSTER;
    String signature = scope == Scope.CLUSTER ? "gentype(gentype, uint)" : UNARY;
    for (Combiner combiner : Combiner.values()) {
      if (combiner == Combiner.MUL && !hasAllOperators) {
        return;
      }
      if (table.prefixedRow(scope.prefix, verb + combiner.suffix())) {
        Gentypes types = combiner.isBitwise() ? Gentypes.INTEGER : Gentypes.ALL;
        table.addComponentwise(
            scope == Scope.GROUP ? GROUP_VALUES : types.scalars(),
            signature,
            in -> scope.meet(in.call(), in.x()).total(0, combiner, extent));
      }
      if (combiner.isBitwise()
          && table.prefixedRow(scope.prefix, verb + "logical_" + combiner.suffix())) {
        table.addComponentwise(
            signature,
            in -> truth(scope.meet(in.call(), truth(in.x())).total(0, combiner, extent)));
      }
    }
  }

  /** 1 or 0. */
  static Scalar truth(Scalar predicate) {
    return predicate.to(BOOL).to(INT);
  }

  private static Scalar broadcast(BuiltinCall call) {
    Scalar source = chosenId(call);
    Scalar outside = guardInside(call, source, WorkItemRows.volume(call, Geometry.LOCAL_SIZE));
    Collective all = Collective.ofGroup(call, call.components(0));
    return all.read(0, outside.choose(all.own(), source.to(UINT)));
  }

  /** The linear form of the local id that follows a broadcast's value. */
  private static Scalar chosenId(BuiltinCall call) {
    Scalar id = call.scalar(call.count() - 1);
    for (int dimension = call.count() - 3; dimension >= 0; dimension--) {
      Scalar size = WorkItemRows.query(call, Geometry.LOCAL_SIZE, dimension);
      guardInside(call, call.scalar(1 + dimension), size);
      id = id.times(size).plus(call.scalar(1 + dimension));
    }
    return id;
  }

  /** Tells whether the id is outside. */
  private static Scalar guardInside(BuiltinCall call, Scalar id, Scalar size) {
    String message = "broadcast from a work-item outside the work-group";
    Scalar outside = size.atMost(id);
    call.code().guard(outside.operand(), CheckKind.OUT_OF_BOUNDS, message);
    return outside;
  }
}
