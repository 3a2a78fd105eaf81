package cldb.platform.data;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Where the numbers of a type lie, counted in order and without padding. */
public final class NumberLayout {
  /** One number of a value. */
  record Slot(ScalarType type, long offset) {}

  private final Type type;
  private final List<Member> members;

  /** One for each member; an array's or vector's members are all alike, and share one. */
  private final NumberLayout[] inner;

  private final long count;

  /** Takes time for the type's declaration, not for its size. */
  public NumberLayout(Type type) {
    this.type = type;
    this.members = Member.of(type);
    boolean alike = type instanceof ArrayType || type instanceof VectorType;
    this.inner =
        members.stream()
            .limit(alike ? 1 : Integer.MAX_VALUE)
            .map(member -> new NumberLayout(member.type()))
            .toArray(NumberLayout[]::new);
    long sum = Arrays.stream(inner).mapToLong(layout -> layout.count).sum();
    this.count = Member.isNumber(type) ? 1 : alike ? sum * members.size() : sum;
  }

  /** Returns how many numbers one value has. */
  public long count() {
    return count;
  }

  /** Returns the type of the numbers, if there are some and all have the same. */
  Optional<ScalarType> uniformType() {
    if (Member.isNumber(type)) {
      return Optional.of(Member.scalarOf(type));
    }
    var types = Arrays.stream(inner).map(NumberLayout::uniformType).distinct().toList();
    return types.size() == 1 ? types.getFirst() : Optional.empty();
  }

  /** Finds a number by its position, from 0. */
  Slot slot(long number) {
    if (Member.isNumber(type)) {
      return new Slot(Member.scalarOf(type), 0);
    }
    Step step = stepTo(number);
    Slot slot = step.layout.slot(step.rest);
    return new Slot(slot.type, step.member.offset() + slot.offset);
  }

  /** Returns what selects a number in source, such as {@code .position.y}. */
  String selector(long number) {
    if (Member.isNumber(type)) {
      return "";
    }
    Step step = stepTo(number);
    return step.member.selector() + step.layout.selector(step.rest);
  }

  private record Step(Member member, NumberLayout layout, long rest) {}

  private Step stepTo(long number) {
    if (inner.length < members.size()) {
      long each = inner[0].count;
      return new Step(members.get((int) (number / each)), inner[0], number % each);
    }
    long rest = number;
    int i = 0;
    while (rest >= inner[i].count) {
      rest -= inner[i++].count;
    }
    return new Step(members.get(i), inner[i], rest);
  }
}
