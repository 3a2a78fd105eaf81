package cldb.engine.lockstep;

import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a function's code, and knows how early a join for the next access may stand. Before the
 * branches that lead there all lanes come, which is quickest. Before its statement, a stop at least
 * shows what the other lanes have done.
 */
final class JoinSpots {
  private final List<Instruction> code;
  private final Map<Label, Integer> jumpsTo = new HashMap<>();

  private final Set<Label> passed = new HashSet<>();

  /** The spots on the way to each label ahead that only one branch leads to. */
  private final Map<Label, List<Spot>> onTheWay = new HashMap<>();

  private final List<Spot> spots = new ArrayList<>();
  private final BitSet taken = new BitSet();

  /**
   * @param since the numbers of the accesses that lie between it and here
   */
  record Spot(int at, BitSet since) {
    Spot copy() {
      return new Spot(at, (BitSet) since.clone());
    }
  }

  JoinSpots(List<Instruction> code) {
    this.code = code;
    for (Instruction instruction : code) {
      if (instruction instanceof Instruction.Terminator jump) {
        Instructions.destinations(jump).forEach(label -> jumpsTo.merge(label, 1, Integer::sum));
      }
    }
  }

  void pass(int at, @Nullable Integer access) {
    switch (code.get(at)) {
      case Label label -> {
        spots.clear();
        if (at > 0 && code.get(at - 1) instanceof Instruction.Terminator) {
          spots.addAll(onTheWay.getOrDefault(label, List.of()));
        }
        passed.add(label);
      }
      case Instruction.Terminator jump -> part(at, jump);
      case Statement _ -> {
        spots.removeIf(spot -> code.get(spot.at) instanceof Statement && !taken.get(spot.at));
        spots.add(new Spot(at, new BitSet()));
      }
      case Instruction.Call _, Instruction.Barrier _ -> spots.clear();
      default -> {
        if (access != null) {
          spots.forEach(spot -> spot.since.set(access));
        }
      }
    }
  }

  private void part(int at, Instruction.Terminator jump) {
    List<Label> ways = Instructions.destinations(jump);
    if (!Collections.disjoint(passed, ways)) {
      // It ends a loop, which lanes leave at different times.
      onTheWay.clear();
    } else if (jump instanceof Instruction.Branch) {
      // The proofs of sharing want a comparison next to its branch.
      boolean compares = at > 0 && code.get(at - 1) instanceof Instruction.Compute;
      spots.add(new Spot(compares ? at - 1 : at, new BitSet()));
      for (Label way : ways) {
        if (jumpsTo.getOrDefault(way, 0) == 1) {
          onTheWay.put(way, spots.stream().map(Spot::copy).toList());
        }
      }
    }
  }

  /** The earliest that all these accesses lie before. A later access may share it. */
  Spot take(int at, BitSet rivals) {
    Spot chosen =
        spots.stream()
            .filter(spot -> !spot.since.intersects(rivals))
            .findFirst()
            .orElse(new Spot(at, new BitSet()));
    spots.removeIf(spot -> spot.at <= chosen.at);
    spots.addFirst(chosen);
    taken.set(chosen.at);
    return chosen.copy();
  }
}
