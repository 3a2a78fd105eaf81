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
 * branch that leads there all lanes come, which is quickest. Before its statement, a stop at least
 * shows what the other lanes have done.
 */
final class JoinSpots {
  private final List<Instruction> code;
  private final Map<Label, Integer> jumpsTo = new HashMap<>();

  /** A branch back to one of these ends a loop, which lanes leave at different times. */
  private final Set<Label> passed = new HashSet<>();

  private final List<Spot> spots = new ArrayList<>();

  /**
   * @param since the numbers of the accesses that lie between it and here
   */
  record Spot(int at, BitSet since) {}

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
        if (at > 1
            && code.get(at - 1) instanceof Instruction.Branch branch
            && Instructions.destinations(branch).contains(label)
            && Collections.disjoint(passed, Instructions.destinations(branch))
            && jumpsTo.getOrDefault(label, 0) == 1) {
          // The proofs of sharing want a comparison next to its branch.
          spots.add(
              new Spot(
                  code.get(at - 2) instanceof Instruction.Compute ? at - 2 : at - 1, new BitSet()));
        }
        passed.add(label);
      }
      case Statement _ -> {
        spots.removeIf(spot -> code.get(spot.at) instanceof Statement);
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

  /** The earliest that all these accesses lie before. */
  Spot take(int at, BitSet rivals) {
    Spot chosen =
        spots.stream()
            .filter(spot -> !spot.since.intersects(rivals))
            .findFirst()
            .orElse(new Spot(at, new BitSet()));
    spots.clear();
    return chosen;
  }
}
