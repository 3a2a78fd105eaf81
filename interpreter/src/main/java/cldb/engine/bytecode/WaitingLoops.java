package cldb.engine.bytecode;

import cldb.engine.schedule.Meeting;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the loops that only another work-item can end. Such a loop looks at memory, and changes
 * nothing that decides its next turn: what it carries from turn to turn, such as a count of its
 * tries, reaches no branch and no access, and it stores no more than a lock's idiom does.
 */
public final class WaitingLoops {
  /** A spin is a few lines; looking no further keeps the search linear. */
  private static final int LONGEST = 64;

  private WaitingLoops() {}

  /** The labels at which such loops begin. */
  public static Set<Label> of(Function function) {
    Set<Label> heads = new HashSet<>();
    for (Loop loop : Loop.allIn(function)) {
      if (includes(loop)) {
        heads.add(loop.head());
      }
    }
    return heads;
  }

  public static boolean includes(Loop loop) {
    List<Instruction> body = loop.body();
    return loop.end() - loop.start() <= LONGEST
        && !dependsOnEarlierTurns(body)
        && changesNothing(body, hasBarrier(body))
        && looks(body);
  }

  private static boolean hasBarrier(List<Instruction> body) {
    for (Instruction instruction : body) {
      if ((instruction instanceof Instruction.Barrier barrier && barrier.meeting() == Meeting.GROUP)
          || (instruction instanceof Instruction.Call call && call.callee().has(Meeting.GROUP))) {
        return true;
      }
    }
    return false;
  }

  private static boolean dependsOnEarlierTurns(List<Instruction> body) {
    Set<Operand> carried = carriedBy(body);
    for (Instruction instruction : body) {
      if (!Collections.disjoint(carried, Instructions.operands(instruction))) {
        if (!(instruction instanceof Instruction.Compute
            || instruction instanceof Instruction.Move)) {
          return true;
        }
        carried.addAll(Instructions.targets(instruction));
      }
    }
    return false;
  }

  /** The registers that a turn reads before it writes them. */
  private static Set<Operand> carriedBy(List<Instruction> body) {
    Set<Operand> fromBefore = new HashSet<>();
    Set<Operand> written = new HashSet<>();
    for (Instruction instruction : body) {
      for (Operand operand : Instructions.operands(instruction)) {
        if (!written.contains(operand)) {
          fromBefore.add(operand);
        }
      }
      written.addAll(Instructions.targets(instruction));
    }
    fromBefore.retainAll(written);
    return fromBefore;
  }

  /**
   * A compare-and-exchange stores what it found, and its loop puts a constant back. Where a group
   * takes its turns {@code together}, any store can be what the others wait for, so they may only
   * pass on what an atomic has read.
   */
  private static boolean changesNothing(List<Instruction> code, boolean together) {
    Set<Operand> found = new HashSet<>();
    for (Instruction instruction : code) {
      boolean harmless =
          switch (instruction) {
            case Instruction.Atomic atomic -> {
              found.add(atomic.target());
              yield together ? onlyReads(atomic) : !counts(atomic);
            }
            case Instruction.Store store ->
                store.values().stream()
                    .allMatch(
                        value -> (value instanceof Constant && !together) || found.contains(value));
            case Instruction.Call call ->
                isSmallLeaf(call.callee()) && changesNothing(call.callee().code(), together);
            case Instruction.Copy _ -> false;
            default -> true;
          };
      if (!harmless) {
        return false;
      }
    }
    return true;
  }

  /** Whether doing it again changes the cell again, as in a loop that takes work from a queue. */
  private static boolean counts(Instruction.Atomic atomic) {
    return !onlyReads(atomic) && atomic.op().sums();
  }

  private static boolean onlyReads(Instruction.Atomic atomic) {
    return switch (atomic.op()) {
      case LOAD -> true;
      case ADD, SUB, OR, XOR -> atomic.value() instanceof Constant constant && constant.bits() == 0;
      default -> false;
    };
  }

  private static boolean isSmallLeaf(Function function) {
    return function.callDepth() == 0 && function.code().size() <= LONGEST;
  }

  private static boolean looks(List<Instruction> code) {
    for (Instruction instruction : code) {
      if (instruction instanceof Instruction.Load
          || instruction instanceof Instruction.Atomic
          || (instruction instanceof Instruction.Call call && looks(call.callee().code()))) {
        return true;
      }
    }
    return false;
  }
}
