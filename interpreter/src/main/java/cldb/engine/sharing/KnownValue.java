package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import cldb.engine.memory.Buffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a register.
 *
 * @param targets the ids of the allocations that it may point into; absent for a number, and for a
 *     pointer of unknown origin
 * @param index the number, or the pointer's offset; absent if that is not known
 * @param alignment a power of two that divides a pointer's offset
 * @param mayBeNull whether a pointer with targets may also point nowhere, so that a write through
 *     it is lost and a read gives zeros
 */
record KnownValue(
    @Nullable Set<Integer> targets, @Nullable Index index, long alignment, boolean mayBeNull) {
  static final KnownValue UNKNOWN = new KnownValue(null, null, 1, false);
  private static final KnownValue NULL = new KnownValue(Set.of(), null, Buffer.ALIGNMENT, true);

  static KnownValue number(@Nullable Index index) {
    return index == null ? UNKNOWN : new KnownValue(null, index, 1, false);
  }

  static KnownValue startOf(int allocation) {
    return new KnownValue(Set.of(allocation), Index.ZERO, Buffer.ALIGNMENT, false);
  }

  @Nullable Index asNumber() {
    return targets == null ? index : null;
  }

  /** The number 0 is also the pointer that points nowhere. */
  KnownValue asPointer() {
    return targets != null ? this : Index.ZERO.equals(index) ? NULL : UNKNOWN;
  }

  /** The pointer moved by {@code count * scale} bytes. */
  KnownValue moved(@Nullable Index count, long scale) {
    KnownValue pointer = asPointer();
    if (pointer.targets == null) {
      return UNKNOWN;
    }
    Index bytes = count == null ? null : count.times(scale);
    long step = bytes != null && bytes.isConstant() ? bytes.base : scale;
    return new KnownValue(
        pointer.targets,
        bytes == null ? null : bytes.plus(pointer.index),
        Long.lowestOneBit(pointer.alignment | step),
        pointer.mayBeNull);
  }

  KnownValue join(KnownValue other) {
    if (equals(other)) {
      return this;
    }
    if (targets == null && other.targets == null) {
      return number(index == null ? null : index.join(other.index));
    }
    KnownValue ours = asPointer();
    KnownValue theirs = other.asPointer();
    if (ours.targets == null || theirs.targets == null) {
      return UNKNOWN;
    }
    if (ours.targets.isEmpty() || theirs.targets.isEmpty()) {
      KnownValue pointer = ours.targets.isEmpty() ? theirs : ours;
      return new KnownValue(pointer.targets, pointer.index, pointer.alignment, true);
    }
    Set<Integer> both = new HashSet<>(ours.targets);
    both.addAll(theirs.targets);
    return new KnownValue(
        both,
        ours.index == null ? null : ours.index.join(theirs.index),
        Math.min(ours.alignment, theirs.alignment),
        ours.mayBeNull || theirs.mayBeNull);
  }

  /** For when a function may take its readings from a place on again, or has returned. */
  KnownValue forgetting(Function function, int place) {
    if (index == null || !index.isReadFrom(function, place)) {
      return this;
    }
    List<Term> lasting = new ArrayList<>();
    for (Term term : index.terms) {
      if (!term.digit().source().isReadFrom(function, place)) {
        lasting.add(term);
      }
    }
    return with(index.keeping(lasting));
  }

  KnownValue with(@Nullable Index other) {
    return new KnownValue(targets, other, alignment, mayBeNull);
  }
}
