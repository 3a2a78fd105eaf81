package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import java.util.ArrayList;
import java.util.List;

/** The sub-group functions that tell which lanes are active, and what they say. */
final class BallotRows {
  private static final int WORDS = 4;

  private BallotRows() {}

  static void declare(RowLookup table) {
    if (table.row("sub_group_elect")) {
      table.addComponentwise("int()", in -> elect(in.call()));
    }
    if (table.row("sub_group_non_uniform_all_equal")) {
      table.addComponentwise(
          Gentypes.ALL.scalars(), "int(gentype)", in -> allEqual(in.call(), in.x()));
    }
    if (table.row("sub_group_ballot")) {
      table.add("uint4(int)", call -> ballot(call, call.scalar(0)));
    }
    if (table.row("sub_group_inverse_ballot")) {
      table.addComponentwise("int(uint4)", in -> bit(in.call(), WorkItemRows.lane(in.call())));
    }
    if (table.row("sub_group_ballot_bit_extract")) {
      table.addComponentwise("int(uint4, uint)", in -> bit(in.call(), in.y()));
    }
    if (table.row("sub_group_ballot_bit_count")) {
      table.addComponentwise("uint(uint4)", in -> count(in.call(), WorkItemRows.lanes(in.call())));
    }
    if (table.row("sub_group_ballot_inclusive_scan", "sub_group_ballot_exclusive_scan")) {
      int own = table.name().contains("inclusive") ? 1 : 0;
      table.addComponentwise("uint(uint4)", in -> count(in.call(), laneAfter(in.call(), own)));
    }
    if (table.row("sub_group_ballot_find_lsb", "sub_group_ballot_find_msb")) {
      boolean lowest = table.name().endsWith("lsb");
      table.addComponentwise("uint(uint4)", in -> find(in.call(), lowest));
    }
    if (table.prefixedRow(
        "get_sub_group_", "eq_mask", "ge_mask", "gt_mask", "le_mask", "lt_mask")) {
      String relation = table.nameAfter("get_sub_group_").substring(0, 2);
      table.add("uint4()", call -> mask(call, relation));
    }
  }

  /** Four words, with a bit for each active lane whose predicate is not zero. */
  static List<Scalar> ballot(BuiltinCall call, Scalar predicate) {
    Scalar lane = WorkItemRows.lane(call);
    Scalar bit = CollectiveRows.truth(predicate).to(ULONG).shiftedLeft(lane.to(INT));
    Scalar isLow = lane.lessThan(lane.constant(Long.SIZE));
    Scalar none = bit.constant(0);
    Collective lanes =
        Collective.ofActiveLanes(call, List.of(isLow.choose(bit, none), isLow.choose(none, bit)));
    Scalar low = lanes.reduce(0, Combiner.OR);
    Scalar high = lanes.reduce(1, Combiner.OR);
    return List.of(
        low.to(UINT),
        low.shiftedRight(Integer.SIZE).to(UINT),
        high.to(UINT),
        high.shiftedRight(Integer.SIZE).to(UINT));
  }

  private static Scalar elect(BuiltinCall call) {
    Collective lanes = Collective.ofActiveLanes(call, List.of(WorkItemRows.lane(call)));
    return lanes.reduce(0, Combiner.MIN).equalTo(lanes.lane());
  }

  /** The least and the greatest pass over a NaN, which equals nothing. */
  private static Scalar allEqual(BuiltinCall call, Scalar value) {
    Collective lanes = Collective.ofActiveLanes(call, List.of(value, value, value.equalTo(value)));
    Scalar same = lanes.reduce(0, Combiner.MIN).equalTo(lanes.reduce(1, Combiner.MAX));
    return same.and(lanes.reduce(2, Combiner.AND));
  }

  private static Scalar laneAfter(BuiltinCall call, int distance) {
    return WorkItemRows.lane(call).plus(call.constant(UINT, distance));
  }

  /** One word of the mask of the lanes below {@code end}. */
  private static Scalar below(Scalar end, int word) {
    Scalar rest = end.to(INT).minus(end.to(INT).constant((long) word * Integer.SIZE));
    Scalar one = end.constant(1).to(ULONG);
    return one.shiftedLeft(rest.clamp(rest.constant(0), rest.constant(Integer.SIZE)))
        .minus(one)
        .to(UINT);
  }

  private static Scalar bit(BuiltinCall call, Scalar index) {
    Scalar chosen = index.constant(0);
    for (int word = 0; word < WORDS; word++) {
      Scalar isIt = index.shiftedRight(5).equalTo(index.constant(word));
      chosen = isIt.choose(call.components(0).get(word), chosen);
    }
    return chosen.shiftedRight(index).and(index.constant(1));
  }

  private static Scalar count(BuiltinCall call, Scalar end) {
    Scalar count = end.constant(0);
    for (int word = 0; word < WORDS; word++) {
      Scalar bits = call.components(0).get(word).and(below(end, word));
      count = count.plus(bits.invoke(Integer.class, "bitCount"));
    }
    return count;
  }

  private static Scalar find(BuiltinCall call, boolean lowest) {
    Scalar end = WorkItemRows.lanes(call);
    Scalar found = end.constant(-1);
    for (int step = 0; step < WORDS; step++) {
      int word = lowest ? WORDS - 1 - step : step;
      Scalar bits = call.components(0).get(word).and(below(end, word));
      Scalar start = end.constant((long) word * Integer.SIZE);
      Scalar place =
          lowest
              ? bits.invoke(Integer.class, "numberOfTrailingZeros")
              : bits.invoke(Integer.class, "numberOfLeadingZeros").xor(end.constant(31));
      found = bits.choose(start.plus(place), found);
    }
    return found;
  }

  private static List<Scalar> mask(BuiltinCall call, String relation) {
    Scalar from =
        relation.startsWith("l")
            ? call.constant(UINT, 0)
            : laneAfter(call, relation.equals("gt") ? 1 : 0);
    Scalar end =
        relation.startsWith("g")
            ? WorkItemRows.lanes(call)
            : laneAfter(call, relation.equals("lt") ? 0 : 1);
    List<Scalar> words = new ArrayList<>();
    for (int word = 0; word < WORDS; word++) {
      words.add(below(end, word).xor(below(from, word)));
    }
    return words;
  }
}
