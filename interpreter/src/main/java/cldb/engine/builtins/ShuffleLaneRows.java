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
  private static void add(RowLookup table, String signature, Function<Collective, Lane> source) {
    table.add(
        Gentypes.ALL,
        signature,
        call -> {
          Collective lanes = Collective.ofActiveLanes(call, call.lanes(0));
          return lanes.read(0, lanes.values().size(), source.apply(lanes));
        });
  }

  private static Lane argument(Collective lanes) {
    return lanes.call().scalar(1).to(UINT);
  }

  private static List<Lane> broadcast(BuiltinCall call) {
    Collective lanes = Collective.ofSubGroup(call, call.lanes(0));
    return lanes.read(0, lanes.values().size(), lanes.source(argument(lanes)));
  }

  private static List<Lane> broadcastFirst(BuiltinCall call) {
    List<Lane> values = new ArrayList<>(call.lanes(0));
    int count = values.size();
    values.add(WorkItemRows.localLinearId(call).to(UINT));
    Collective lanes = Collective.ofActiveLanes(call, values);
    return lanes.read(0, count, lanes.reduce(count, Combiner.MIN));
  }

  /** A lane's number as an {@code int}, which does not wrap. */
  private static Lane moved(Collective lanes, Lane distance, boolean up) {
    Lane lane = lanes.lane().to(INT);
    Lane steps = distance.min(distance.constant(BEYOND_ALL_LANES)).to(INT);
    return up ? lane.minus(steps) : lane.plus(steps);
  }

  /** The two values of all lanes lie in one row, and a lane reads at a distance from its own. */
  private static List<Lane> slide(BuiltinCall call, boolean up) {
    List<Lane> values = new ArrayList<>(call.lanes(0));
    values.addAll(call.lanes(1));
    int count = values.size() / 2;
    Collective lanes = Collective.ofActiveLanes(call, values);
    Lane size = WorkItemRows.largestSubGroup(call).to(INT);
    Lane place = moved(lanes, call.scalar(2), up).plus(up ? size : size.constant(0));
    Lane isFirst = place.lessThan(size);
    Lane source = lanes.neighbour(isFirst.choose(place, place.minus(size)));
    List<Lane> results = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      results.add(isFirst.choose(lanes.read(index, source), lanes.read(count + index, source)));
    }
    return results;
  }

  private static Lane rotated(Collective lanes) {
    Lane size = WorkItemRows.largestSubGroup(lanes.call()).to(INT);
    Lane steps = lanes.call().scalar(1).to(INT).invoke(Math.class, "floorMod", size);
    Lane place = lanes.lane().to(INT).plus(steps);
    return lanes.source(place.lessThan(size).choose(place, place.minus(size)).to(UINT));
  }

  private static Lane rotatedInCluster(Collective lanes) {
    Lane size = clusterSize(lanes.call(), lanes.call().scalar(2));
    Lane inCluster = lanes.lane().plus(argument(lanes)).and(size.minus(size.constant(1)));
    return lanes.source(lanes.lane().and(size.negated()).or(inCluster));
  }

  /** After a fault it is 1. */
  static Lane clusterSize(BuiltinCall call, Lane size) {
    Lane one = size.constant(1);
    Lane unfit = size.and(size.minus(one)).differentFrom(size.constant(0)).or(size.lessThan(one));
    call.code()
        .guard(unfit.operand(), CheckKind.INACTIVE_LANE, "a cluster's size must be a power of two");
    return unfit.choose(one, size);
  }
}
