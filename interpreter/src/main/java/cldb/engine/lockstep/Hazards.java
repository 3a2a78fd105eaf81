package cldb.engine.lockstep;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Loop;
import cldb.engine.checks.Sites;
import cldb.engine.schedule.Meeting;
import cldb.engine.sharing.LaneSharing;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the accesses before which lanes must join: those that may touch what another lane has
 * touched since the last barrier. Such earlier accesses are "pending", and flow along the code.
 */
final class Hazards {
  /** Stands for whatever was pending at a call, while a function is summed up. */
  private static final int CALLERS = 0;

  /** Stands for a meeting, or a join that may yet be added, at which some lanes may still wait. */
  private static final int HELD_UP = 1;

  private static final int FIRST_ACCESS = 2;

  private final Function kernel;
  private final LaneSharing sharing;

  private final List<Instruction> accesses = new ArrayList<>();

  private final IdentityHashMap<Instruction, Integer> numbers = new IdentityHashMap<>();
  private final Map<Function, BitSet> atReturn = new HashMap<>();
  private final Map<Function, BitSet> atEntry = new HashMap<>();
  private boolean matters;

  Hazards(Function kernel, LaneSharing sharing) {
    this.kernel = kernel;
    this.sharing = sharing;
  }

  /** As {@link Joins#add} takes them. Empty if one lane after another gives the same result. */
  Optional<BitSet> joins() {
    List<Function> functions = Joins.calleesFirst(kernel);
    matters = kernel.has(Meeting.SUB_GROUP);
    int first = 0;
    for (Function function : functions) {
      number(function);
      BitSet callers = new BitSet();
      callers.set(CALLERS);
      atReturn.put(function, new Flow(function, callers).returned);
      matters |= Loop.allIn(function).stream().anyMatch(Joins::spins);
      first += function.code().size();
    }
    BitSet joins = new BitSet();
    for (Function function : functions.reversed()) {
      first -= function.code().size();
      place(function, joins, first);
    }
    return matters ? Optional.of(joins) : Optional.empty();
  }

  /** An asynchronous copy belongs to no lane. */
  private void number(Function function) {
    for (int at = 0; at < function.code().size(); at++) {
      Instruction instruction = function.code().get(at);
      AddressSpace space = Sites.space(function.sites().get(at));
      if (sharing.mayConflict(instruction)
          && space != AddressSpace.PRIVATE
          && space != AddressSpace.CONSTANT
          && !Sites.isAsyncCopy(function.sites().get(at))) {
        numbers.put(instruction, FIRST_ACCESS + accesses.size());
        accesses.add(instruction);
      }
    }
  }

  /** A join settles what is pending only for the rest of its block, since other lanes bypass it. */
  private void place(Function function, BitSet joins, int first) {
    BitSet pending = (BitSet) atEntry.getOrDefault(function, new BitSet()).clone();
    Flow flow = new Flow(function, pending);
    BitSet unsettled = (BitSet) pending.clone();
    // Whether all lanes that come here do so in one round. With nothing pending, none was held up.
    boolean isTogether = pending.isEmpty();
    // The accesses of this block that are unsettled only since their lanes came here together.
    BitSet justMade = new BitSet();
    JoinSpots spots = new JoinSpots(function.code());
    for (int at = 0; at < function.code().size(); at++) {
      Instruction instruction = function.code().get(at);
      switch (instruction) {
        case Label label -> {
          pending = flow.at(label);
          unsettled = flow.at(label);
          isTogether = pending.isEmpty();
          justMade.clear();
        }
        case Instruction.Call call -> {
          atEntry.computeIfAbsent(call.callee(), _ -> new BitSet()).or(pending);
          isTogether = false;
          justMade.clear();
        }
        case Instruction.Barrier _ -> {
          unsettled.clear();
          isTogether = true;
        }
        default -> {
          BitSet rivals =
              numbers.containsKey(instruction) ? rivals(pending, justMade, instruction) : null;
          if (rivals != null && rivals.intersects(unsettled)) {
            JoinSpots.Spot spot = spots.take(at, rivals);
            joins.set(first + spot.at());
            unsettled = spot.since();
            isTogether = true;
          }
        }
      }
      Integer number = numbers.get(instruction);
      if (number != null && isTogether && !unsettled.get(number)) {
        justMade.set(number);
      }
      spots.pass(at, number);
      pass(instruction, pending);
      pass(instruction, unsettled);
    }
  }

  /**
   * The pending accesses that conflict with a later one. Lanes that make both in one turn go by
   * their ids, which is enough for {@code t[id] += t[id + gap]}.
   */
  private BitSet rivals(BitSet pending, BitSet justMade, Instruction later) {
    BitSet rivals = new BitSet();
    for (int number = pending.nextSetBit(FIRST_ACCESS);
        number >= 0;
        number = pending.nextSetBit(number + 1)) {
      LaneSharing.Conflict conflict = sharing.between(accesses.get(number - FIRST_ACCESS), later);
      matters |= conflict == LaneSharing.Conflict.NEEDS_LOCKSTEP;
      rivals.set(
          number,
          conflict == LaneSharing.Conflict.NEEDS_LOCKSTEP
              || (conflict == LaneSharing.Conflict.IN_ORDER && !justMade.get(number)));
    }
    return rivals;
  }

  private void pass(Instruction instruction, BitSet pending) {
    Integer number = numbers.get(instruction);
    if (number != null) {
      pending.set(number);
    } else if (instruction instanceof Instruction.Barrier barrier) {
      if (barrier.meeting() == Meeting.GROUP) {
        pending.clear();
      } else {
        pending.set(HELD_UP);
      }
    } else if (instruction instanceof Instruction.Call call) {
      BitSet summary = (BitSet) atReturn.getOrDefault(call.callee(), new BitSet()).clone();
      if (!summary.get(CALLERS)) {
        pending.clear();
      }
      summary.clear(CALLERS);
      pending.or(summary);
    }
  }

  /** What is pending at each label of a function, and at its returns. */
  private final class Flow {
    final BitSet returned = new BitSet();
    private final Map<Label, BitSet> atLabels = new HashMap<>();

    Flow(Function function, BitSet entry) {
      List<Loop> loops = Loop.allIn(function);
      BitSet heldUp = new BitSet();
      heldUp.set(HELD_UP);
      loops.forEach(loop -> loop.exits().forEach(exit -> flowTo(exit, heldUp)));
      // A join stands before an access or a branch, so a jump past one may become a bypass.
      int nextSpot = function.code().size();
      for (int at = nextSpot - 1; at >= 0; at--) {
        Instruction instruction = function.code().get(at);
        if (instruction instanceof Instruction.Terminator jump) {
          for (Label label : Instructions.destinations(jump)) {
            if (nextSpot < function.placeOf(label)) {
              flowTo(label, heldUp);
            }
          }
        }
        if (numbers.containsKey(instruction) || instruction instanceof Instruction.Branch) {
          nextSpot = at;
        }
      }
      while (walk(function, (BitSet) entry.clone())) {
        returned.clear();
      }
      if (!loops.isEmpty()) {
        returned.set(HELD_UP);
      }
    }

    BitSet at(Label label) {
      return (BitSet) atLabels.getOrDefault(label, new BitSet()).clone();
    }

    /** Tells whether a label has learned something. */
    private boolean walk(Function function, BitSet pending) {
      boolean grew = false;
      for (Instruction instruction : function.code()) {
        if (instruction instanceof Label label) {
          flowTo(label, pending);
          pending.or(at(label));
        } else if (instruction instanceof Instruction.Terminator end) {
          for (Label label : Instructions.destinations(end)) {
            grew |= flowTo(label, pending);
          }
          if (end instanceof Instruction.Return) {
            returned.or(pending);
          }
          pending.clear();
        } else {
          pass(instruction, pending);
        }
      }
      return grew;
    }

    private boolean flowTo(Label label, BitSet pending) {
      BitSet known = atLabels.computeIfAbsent(label, _ -> new BitSet());
      int before = known.cardinality();
      known.or(pending);
      return known.cardinality() > before;
    }
  }
}
