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
      table.addLanewise("int()", in -> elect(in.call()));
    }
    if (table.row("sub_group_non_uniform_all_equal")) {
      table.addLanewise(Gentypes.ALL.scalars(), "int(gentype)", in -> allEqual(in.call(), in.x()));
    }
    if (table.row("sub_group_ballot")) {
      table.add("uint4(int)", call -> ballot(call, call.scalar(0)));
    }
    if (table.row("sub_group_inverse_ballot")) {
      table.addLanewise("int(uint4)", in -> bit(in.call(), WorkItemRows.lane(in.call())));
    }
    if (table.row("sub_group_ballot_bit_extract")) {
      table.addLanewise("int(uint4, uint)", in -> bit(in.call(), in.y()));
    }
    if (table.row("sub_group_ballot_bit_count")) {
      table.addLanewise("uint(uint4)", in -> count(in.call(), WorkItemRows.lanes(in.call())));
    }
    if (table.row("sub_group_ballot_inclusive_scan", "sub_group_ballot_exclusive_scan")) {
      int own = table.name().contains("inclusive") ? 1 : 0;
      table.addLanewise("uint(uint4)", in -> count(in.call(), laneAfter(in.call(), own)));
    }
    if (table.row("sub_group_ballot_find_lsb", "sub_group_ballot_find_msb")) {
      boolean lowest = table.name().endsWith("lsb");
      table.addLanewise("uint(uint4)", in -> find(in.call(), lowest));
    }
    if (table.prefixedRow(
        "get_sub_group_", "eq_mask", "ge_mask", "gt_mask", "le_mask", "lt_mask")) {
      String relation = table.nameAfter("get_sub_group_").substring(0, 2);
      table.add("uint4()", call -> mask(call, relation));
    }
  }

  /** Four words, with a bit for each active lane whose predicate is not zero. */
  static List<Lane> ballot(BuiltinCall call, Lane predicate) {
    Lane lane = WorkItemRows.lane(call);
    Lane bit = CollectiveRows.truth(predicate).to(ULONG).shiftedLeft(lane.to(INT));
    Lane isLow = lane.lessThan(lane.constant(Long.SIZE));
    Lane none = bit.constant(0);
    Collective lanes =
        Collective.ofActiveLanes(call, List.of(isLow.choose(bit, none), isLow.choose(none, bit)));
    Lane low = lanes.reduce(0, Combiner.OR);
    Lane high = lanes.reduce(1, Combiner.OR);
    return List.of(
        low.to(UINT),
        low.shiftedRight(Integer.SIZE).to(UINT),
        high.to(UINT),
        high.shiftedRight(Integer.SIZE).to(UINT));
  }

  private static Lane elect(BuiltinCall call) {
    Collective lanes = Collective.ofActiveLanes(call, List.of(WorkItemRows.lane(call)));
    return lanes.reduce(0, Combiner.MIN).equalTo(lanes.lane());
  }

  /** The least and the greatest pass over a NaN, which equals nothing. */
  private static Lane allEqual(BuiltinCall call, Lane value) {
    Collective lanes = Collective.ofActiveLanes(call, List.of(value, value, value.equalTo(value)));
    Lane same = lanes.reduce(0, Combiner.MIN).equalTo(lanes.reduce(1, Combiner.MAX));
    return same.and(lanes.reduce(2, Combiner.AND));
  }

  private static Lane laneAfter(BuiltinCall call, int distance) {
    return WorkItemRows.lane(call).plus(call.constant(UINT, distance));
  }

  /** One word of the mask of the lanes below {@code end}. */
  private static Lane below(Lane end, int word) {
    Lane rest = end.to(INT).minus(end.to(INT).constant((long) word * Integer.SIZE));
    Lane one = end.constant(1).to(ULONG);
    return one.shiftedLeft(rest.clamp(rest.constant(0), rest.constant(Integer.SIZE)))
        .minus(one)
        .to(UINT);
  }

  private static Lane bit(BuiltinCall call, Lane index) {
    Lane chosen = index.constant(0);
    for (int word = 0; word < WORDS; word++) {
      Lane isIt = index.shiftedRight(5).equalTo(index.constant(word));
      chosen = isIt.choose(call.lanes(0).get(word), chosen);
    }
    return chosen.shiftedRight(index).and(index.constant(1));
  }

  private static Lane count(BuiltinCall call, Lane end) {
    Lane count = end.constant(0);
    for (int word = 0; word < WORDS; word++) {
      Lane bits = call.lanes(0).get(word).and(below(end, word));
      count = count.plus(bits.invoke(Integer.class, "bitCount"));
    }
    return count;
  }

  private static Lane find(BuiltinCall call, boolean lowest) {
    Lane end = WorkItemRows.lanes(call);
    Lane found = end.constant(-1);
    for (int step = 0; step < WORDS; step++) {
      int word = lowest ? WORDS - 1 - step : step;
      Lane bits = call.lanes(0).get(word).and(below(end, word));
      Lane start = end.constant((long) word * Integer.SIZE);
      Lane place =
          lowest
              ? bits.invoke(Integer.class, "numberOfTrailingZeros")
              : bits.invoke(Integer.class, "numberOfLeadingZeros").xor(end.constant(31));
      found = bits.choose(start.plus(place), found);
    }
    return found;
  }

  private static List<Lane> mask(BuiltinCall call, String relation) {
    Lane from =
        relation.startsWith("l")
            ? call.constant(UINT, 0)
            : laneAfter(call, relation.equals("gt") ? 1 : 0);
    Lane end =
        relation.startsWith("g")
            ? WorkItemRows.lanes(call)
            : laneAfter(call, relation.equals("lt") ? 0 : 1);
    List<Lane> words = new ArrayList<>();
    for (int word = 0; word < WORDS; word++) {
      words.add(below(end, word).xor(below(from, word)));
    }
    return words;
  }
}
