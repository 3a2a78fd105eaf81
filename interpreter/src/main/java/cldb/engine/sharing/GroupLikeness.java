package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Shows that all groups of a launch use their local and private memory alike: the work-items with
 * one local id come to the same places there, and to the same barriers, in the same order.
 *
 * <p>A value "varies" if it may differ between groups, as their ids and all that is loaded do. So
 * does whatever is worked out from it, or is assigned between a branch on it and the place where
 * the ways meet again. No such place, barrier or way to them may vary.
 */
public final class GroupLikeness {
  /** Following more instructions would take longer than checking some groups. */
  private static final int MOST_STEPS = 500_000;

  private final Map<Function, Varying> functions = new LinkedHashMap<>();

  /** The accesses that may be to local or private memory. */
  private final Set<Instruction> inward = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The ways that each branch can take in this launch, as in {@link Summary#ways}. */
  private final IdentityHashMap<Instruction, Integer> ways = new IdentityHashMap<>();

  private final boolean asksForLength;

  private boolean hasGrown;
  private int steps;

  /** What varies in one function, in any of its calls. */
  private static final class Varying {
    final BitSet registers = new BitSet();

    /** The instructions that only some groups may come to. */
    final BitSet places = new BitSet();

    final BitSet followedBranches = new BitSet();
    boolean results;

    boolean includes(Operand operand) {
      return operand instanceof Register register && registers.get(register.index());
    }
  }

  private GroupLikeness(Survey survey, boolean asksForLength) {
    this.asksForLength = asksForLength;
    for (Summary summary : survey.summaries) {
      summary.ways.forEach((branch, taken) -> ways.merge(branch, taken, (a, b) -> a | b));
      summary.byInstruction.forEach(
          (instruction, accesses) -> {
            if (!accesses.stream().allMatch(access -> isToBuffer(access, survey))) {
              inward.add(instruction);
            }
          });
    }
    for (Function function : survey.launch.launch().kernel().function().reachable()) {
      functions.put(function, new Varying());
    }
  }

  /**
   * @param asksForLength whether the groups must also take about as many steps to each place, so
   *     that no loop at all may vary
   */
  public static boolean holdsFor(BoundLaunch launch, boolean asksForLength) {
    if (!launch.range().isUniform() || launch.range().schedule().isShuffled()) {
      return false;
    }
    Survey survey = new Survey(launch, List.of(), true);
    return !survey.readsAnywhere
        && !survey.writesAnywhere
        && new GroupLikeness(survey, asksForLength).settles();
  }

  private static boolean isToBuffer(Summary.Access access, Survey survey) {
    Set<Integer> targets = access.pointer().asPointer().targets();
    return targets != null
        && targets.stream().allMatch(id -> survey.allocation(id).buffer() != null);
  }

  private boolean settles() {
    do {
      hasGrown = false;
      for (Map.Entry<Function, Varying> entry : functions.entrySet()) {
        Function function = entry.getKey();
        for (int at = 0; at < function.code().size(); at++) {
          if (++steps > MOST_STEPS || setsGroupsApart(function, at, entry.getValue())) {
            return false;
          }
          spread(function, at, entry.getValue());
        }
      }
    } while (hasGrown);
    return true;
  }

  private boolean setsGroupsApart(Function function, int at, Varying varying) {
    boolean isOptional = varying.places.get(at);
    Instruction instruction = function.code().get(at);
    return switch (instruction) {
      case Instruction.Load i ->
          inward.contains(i) && (isOptional || varying.includes(i.pointer()));
      case Instruction.Store i ->
          inward.contains(i) && (isOptional || varying.includes(i.pointer()));
      case Instruction.Copy i ->
          inward.contains(i)
              && (isOptional || varying.includes(i.source()) || varying.includes(i.destination()));
      // One in a buffer can order accesses too, and the data decide whether an exchange writes.
      case Instruction.Atomic i ->
          isOptional || varying.includes(i.pointer()) || i.op() == AtomicOp.COMPARE_EXCHANGE;
      case Instruction.Barrier i -> isOptional || varying.includes(i.flags());
      case Instruction.Fence i -> isOptional || varying.includes(i.flags());
      case Instruction.Clear _ -> isOptional;
      // It ends the lives of a helper's variables.
      case Instruction.Return _ -> isOptional && !function.memory().isEmpty();
      case Instruction.Terminator end ->
          asksForLength
              && isOptional
              && Instructions.destinations(end).stream().anyMatch(to -> function.placeOf(to) < at);
      default -> false;
    };
  }

  private void spread(Function function, int at, Varying varying) {
    Instruction instruction = function.code().get(at);
    boolean isOptional = varying.places.get(at);
    if (instruction instanceof Instruction.Call call) {
      Varying callee = Objects.requireNonNull(functions.get(call.callee()));
      for (int component = 0; component < call.arguments().size(); component++) {
        if (varying.includes(call.arguments().get(component))) {
          mark(callee.registers, call.callee().parameters().get(component).index());
        }
      }
      if (isOptional && callee.places.cardinality() < call.callee().code().size()) {
        callee.places.set(0, call.callee().code().size());
        hasGrown = true;
      }
      if (isOptional || callee.results) {
        call.targets().forEach(target -> mark(varying.registers, target.index()));
      }
      return;
    }
    boolean usesVarying = false;
    for (Operand operand : Instructions.operands(instruction)) {
      usesVarying |= varying.includes(operand);
    }
    if (instruction instanceof Instruction.Return) {
      hasGrown |= (usesVarying || isOptional) && !varying.results;
      varying.results |= usesVarying || isOptional;
    } else if (instruction instanceof Instruction.Terminator end) {
      if (usesVarying && forks(end) && mark(varying.followedBranches, at)) {
        markUntilWaysMeet(function, at, varying);
      }
    } else if (usesVarying || isOptional || beginsToVary(instruction)) {
      Instructions.targets(instruction).forEach(target -> mark(varying.registers, target.index()));
    }
  }

  private boolean forks(Instruction.Terminator end) {
    return !(end instanceof Instruction.Branch) || ways.getOrDefault(end, 0) == Summary.BOTH_WAYS;
  }

  private static boolean beginsToVary(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Query query ->
          query.geometry() == Geometry.GLOBAL_ID || query.geometry() == Geometry.GROUP_ID;
      case Instruction.Invoke call -> call.operation().isContextual();
      case Instruction.Load _, Instruction.Atomic _ -> true;
      default -> false;
    };
  }

  /** Follows all ways, the earliest place first, until only one place after them all is left. */
  private void markUntilWaysMeet(Function function, int branch, Varying varying) {
    List<Instruction> code = function.code();
    BitSet passed = new BitSet();
    BitSet ahead = new BitSet();
    boolean returns = false;
    for (int at = branch; at >= 0; at = ahead.nextSetBit(0)) {
      if (!returns && at >= passed.length() && ahead.length() == at + 1) {
        break;
      }
      steps++;
      passed.set(at);
      returns |= code.get(at) instanceof Instruction.Return;
      if (code.get(at) instanceof Instruction.Terminator end) {
        Instructions.destinations(end).forEach(label -> ahead.set(function.placeOf(label)));
      } else {
        ahead.set(at + 1);
      }
      ahead.andNot(passed);
    }
    varying.places.or(passed);
  }

  /** Tells whether that is new. */
  private boolean mark(BitSet set, int index) {
    boolean isNew = !set.get(index);
    set.set(index);
    hasGrown |= isNew;
    return isNew;
  }
}
