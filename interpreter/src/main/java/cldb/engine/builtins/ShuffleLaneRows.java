package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.fault.CheckKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The sub-group functions that give a lane the value of another. */
final class ShuffleLaneRows {
  private static final String BY_LANE = "gentype(gentype, uint)";

  /** A distance that leads out of two sub-groups of any size, as every longer one does. */
  private static final int BEYOND_ALL_LANES = 1 << 16;

  private ShuffleLaneRows() {}

  static void declare(RowLookup table) {
    if (table.row("sub_group_broadcast", "intel_sub_group_broadcast")) {
      table.add(Gentypes.ALL, BY_LANE, ShuffleLaneRows::broadcast);
    }
    if (table.row(
        "sub_group_shuffle", "intel_sub_group_shuffle", "sub_group_non_uniform_broadcast")) {
      add(table, BY_LANE, lanes -> lanes.source(argument(lanes)));
    }
    if (table.row("sub_group_shuffle_xor", "intel_sub_group_shuffle_xor")) {
      add(table, BY_LANE, lanes -> lanes.source(lanes.lane().xor(argument(lanes))));
    }
    if (table.row("sub_group_shuffle_up", "sub_group_shuffle_down")) {
      boolean up = table.name().endsWith("up");
      add(table, BY_LANE, lanes -> lanes.neighbour(moved(lanes, argument(lanes), up)));
    }
    if (table.row("intel_sub_group_shuffle_up", "intel_sub_group_shuffle_down")) {
      boolean up = table.name().endsWith("up");
      table.add(Gentypes.ALL, "gentype(gentype, gentype, uint)", call -> slide(call, up));
    }
    if (table.row("sub_group_rotate")) {
      add(table, "gentype(gentype, int)", ShuffleLaneRows::rotated);
    }
    if (table.row("sub_group_clustered_rotate")) {
      add(table, "gentype(gentype, int, uint)", ShuffleLaneRows::rotatedInCluster);
    }
    if (table.row("sub_group_broadcast_first")) {
      table.add(Gentypes.ALL, RowLookup.UNARY, ShuffleLaneRows::broadcastFirst);
    }
  }

  /** Declares a function that reads its first argument in the work-item that it chooses. */
  private static void add(RowLookup table, String signature, Function<Collective, Scalar> source) {
    table.add(
        Gentypes.ALL,
        signature,
        call -> {
          Collective lanes = Collective.ofActiveLanes(call, call.components(0));
          return lanes.read(0, lanes.values().size(), source.apply(lanes));
        });
  }

  private static Scalar argument(Collective lanes) {
    return lanes.call().scalar(1).to(UINT);
  }

  private static List<Scalar> broadcast(BuiltinCall call) {
    Collective lanes = Collective.ofSubGroup(call, call.components(0));
    return lanes.read(0, lanes.values().size(), lanes.source(argument(lanes)));
  }

  private static List<Scalar> broadcastFirst(BuiltinCall call) {
    List<Scalar> values = new ArrayList<>(call.components(0));
    int count = values.size();
    values.add(WorkItemRows.localLinearId(call).to(UINT));
    Collective lanes = Collective.ofActiveLanes(call, values);
    return lanes.read(0, count, lanes.reduce(count, Combiner.MIN));
  }

  /** A lane's number as an {@code int}, which does not wrap. */
  private static Scalar moved(Collective lanes, Scalar distance, boolean up) {
    Scalar lane = lanes.lane().to(INT);
    Scalar steps = distance.min(distance.constant(BEYOND_ALL_LANES)).to(INT);
    return up ? lane.minus(steps) : lane.plus(steps);
  }

  /** The two values of all lanes lie in one row, and a lane reads at a distance from its own. */
  private static List<Scalar> slide(BuiltinCall call, boolean up) {
    List<Scalar> values = new ArrayList<>(call.components(0));
    values.addAll(call.components(1));
    int count = values.size() / 2;
    Collective lanes = Collective.ofActiveLanes(call, values);
    Scalar size = WorkItemRows.largestSubGroup(call).to(INT);
    Scalar place = moved(lanes, call.scalar(2), up).plus(up ? size : size.constant(0));
    Scalar isFirst = place.lessThan(size);
    Scalar source = lanes.neighbour(isFirst.choose(place, place.minus(size)));
    List<Scalar> results = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      results.add(isFirst.choose(lanes.read(index, source), lanes.read(count + index, source)));
    }
    return results;
  }

  private static Scalar rotated(Collective lanes) {
    Scalar size = WorkItemRows.largestSubGroup(lanes.call()).to(INT);
    Scalar steps = lanes.call().scalar(1).to(INT).invoke(Math.class, "floorMod", size);
    Scalar place = lanes.lane().to(INT).plus(steps);
    return lanes.source(place.lessThan(size).choose(place, place.minus(size)).to(UINT));
  }

  private static Scalar rotatedInCluster(Collective lanes) {
    Scalar size = clusterSize(lanes.call(), lanes.call().scalar(2));
    Scalar inCluster = lanes.lane().plus(argument(lanes)).and(size.minus(size.constant(1)));
    return lanes.source(lanes.lane().and(size.negated()).or(inCluster));
  }

  /** After a fault it is 1. */
  static Scalar clusterSize(BuiltinCall call, Scalar size) {
    Scalar one = size.constant(1);
    Scalar unfit = size.and(size.minus(one)).differentFrom(size.constant(0)).or(size.lessThan(one));
    call.code()
        .guard(unfit.operand(), CheckKind.INACTIVE_LANE, "a cluster's size must be a power of two");
    return unfit.choose(one, size);
  }
}
