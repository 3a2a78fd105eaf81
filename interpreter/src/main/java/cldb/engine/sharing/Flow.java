package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries {@link Facts} along a function's jumps. A round of a {@link Walk} starts afresh, but for
 * what jumps back have brought. So that they soon bring nothing new, a counter that grows in a loop
 * is taken to grow without end, and the loop's test cuts it back.
 */
final class Flow {
  /** In later rounds at a label, whatever still changes is unknown. */
  private static final int PATIENT_ROUNDS = 8;

  private final Survey survey;
  private final Function function;
  private final Registers registers;
  private final Map<Label, Facts> inThisRound = new HashMap<>();
  private final Map<Label, Loop> loops = new HashMap<>();

  /** By the heads of the loops that are being unrolled, what has come back in this turn. */
  private final Map<Label, List<Facts>> returning = new HashMap<>();

  private int round;

  /** Whether another round is needed. */
  boolean unsettled;

  /** Whether only jumps back lead to some code, which may then read temporaries from below it. */
  boolean isTangled;

  /** What comes back to a label and is not known there anyway. */
  private record Loop(Facts facts, int firstRound, Set<Long> changedWords) {}

  Flow(Survey survey, Function function, Registers registers) {
    this.survey = survey;
    this.function = function;
    this.registers = registers;
  }

  void beginRound() {
    inThisRound.clear();
    unsettled = false;
    round++;
  }

  /** Absent if nothing leads there. */
  @Nullable Facts at(Label label) {
    Loop loop = loops.get(label);
    Facts entering = inThisRound.get(label);
    // In one turn of an unrolled loop, an inner one may be skipped that has run in another.
    if (loop != null && (entering != null || returning.isEmpty())) {
      loop.facts.words =
          entering == null ? PrivateWords.NONE : entering.words.without(loop.changedWords);
      forward(label, loop.facts);
    }
    Facts known = inThisRound.get(label);
    return known == null ? null : known.copy();
  }

  boolean isUnrolling() {
    return !returning.isEmpty();
  }

  /** Begins one turn of the loop from a head to a place, whose jumps back are then kept apart. */
  void beginTurn(Label head, int end) {
    int start = function.placeOf(head);
    inThisRound
        .keySet()
        .removeIf(label -> function.placeOf(label) >= start && function.placeOf(label) <= end);
    returning.put(head, new ArrayList<>());
  }

  /** Gives what holds at the start of the next turn; absent if there is none. */
  @Nullable Facts endTurn(Label head) {
    int start = function.placeOf(head);
    for (Facts facts : Objects.requireNonNull(returning.remove(head))) {
      for (int variable = 0; variable < facts.variables.length; variable++) {
        KnownValue value = facts.variables[variable];
        facts.variables[variable] = value == null ? null : value.forgetting(function, start);
      }
      forward(head, facts);
    }
    return inThisRound.get(head);
  }

  void jump(int from, Label label, Facts facts) {
    int to = function.placeOf(label);
    if (to >= from) {
      forward(label, facts);
    } else if (returning.containsKey(label)) {
      returning.get(label).add(facts.copy());
    } else {
      back(label, to, facts);
    }
  }

  private void forward(Label label, Facts arriving) {
    Facts known = inThisRound.get(label);
    if (known == null) {
      inThisRound.put(label, arriving.copy());
      return;
    }
    known.limits = known.limits.join(arriving.limits);
    known.words = known.words.join(arriving.words);
    for (int variable = 0; variable < known.variables.length; variable++) {
      known.variables[variable] = join(known.variables[variable], arriving.variables[variable]);
    }
  }

  private void back(Label label, int place, Facts arriving) {
    Facts known = inThisRound.get(label);
    if (known == null) {
      known = new Facts(new KnownValue[arriving.variables.length], DigitLimits.NONE);
      inThisRound.put(label, known);
      isTangled = true;
      unsettled = true;
    }
    Loop loop = loops.get(label);
    if (loop == null) {
      loop =
          new Loop(
              new Facts(new KnownValue[known.variables.length], known.limits),
              round,
              new HashSet<>());
      loops.put(label, loop);
    }
    unsettled |= loop.changedWords.addAll(known.words.changedIn(arriving.words));
    boolean isPatient = round - loop.firstRound < PATIENT_ROUNDS;
    if (!known.limits.join(arriving.limits).equals(known.limits)) {
      loop.facts.limits = DigitLimits.NONE;
      unsettled = true;
    }
    for (int variable = 0; variable < known.variables.length; variable++) {
      KnownValue old = known.variables[variable];
      KnownValue value = arriving.variables[variable];
      if (value == null || (old == null && !isTangled && registers.isSetOnce(variable))) {
        // The loop sets it anew before it reads it.
        continue;
      }
      KnownValue both = join(old, value.forgetting(function, place));
      if (both != null && !both.equals(old)) {
        both = old == null ? both : isPatient ? widen(variable, old, both) : both.with(null);
        loop.facts.variables[variable] = both;
        known.variables[variable] = both;
        unsettled = true;
      }
    }
  }

  private KnownValue widen(int variable, KnownValue old, KnownValue grown) {
    Index before = old.asNumber();
    Index after = grown.asNumber();
    if (before == null || after == null || (after.min < before.min && after.max > before.max)) {
      return grown.with(null);
    }
    long ceiling = IndexArithmetic.ceiling(registers.variableKinds.get(variable));
    if (after.min == before.min) {
      return grown.with(after.max == before.max ? after : after.extendedTo(ceiling, before));
    }
    // One that counts down stops at zero at first, since it may be unsigned.
    Index falling = after.times(-1);
    Index earlier = before.times(-1);
    Index fallen =
        falling == null || earlier == null
            ? null
            : falling.extendedTo(after.min >= 0 ? 0 : ceiling, earlier);
    return grown.with(fallen == null ? null : fallen.times(-1));
  }

  private @Nullable KnownValue join(@Nullable KnownValue one, @Nullable KnownValue other) {
    return one == null ? other : other == null ? one : survey.join(one, other);
  }
}
