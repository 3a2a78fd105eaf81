package cldb.platform.launchfile;

import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Member;
import cldb.platform.data.Scalars;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** Generated contents: {@code fill}, {@code range} and {@code random}. */
final class Patterns {
  /** Small enough to index a byte's table, and to add up without overflow. */
  private static final long DEFAULT_RANDOM_MAX = 255;

  private Patterns() {}

  /** Repeats an element, or puts one number into every component and field. */
  static void fill(Attribute value, Elements target) {
    if (target.count() == 0) {
      return;
    }
    if (value.json().isJsonPrimitive()
        && !JsonValues.isBytes(value)
        && !Member.isNumber(target.type())) {
      for (long n = 0; n < target.layout().count(); n++) {
        target.set(n, JsonValues.bits(value, target.typeOf(n)));
      }
    } else {
      JsonValues.store(value, target.type(), target.memory(), 0);
    }
    repeatFirst(target);
  }

  /** Copies the first element to all the others. */
  static void repeatFirst(Elements target) {
    MemorySegment memory = target.memory();
    long end = target.count() * target.type().size();
    for (long done = target.type().size(); done < end; done *= 2) {
      MemorySegment.copy(memory, 0, memory, done, Math.min(done, end - done));
    }
  }

  /** Counts through the numbers. Integers wrap around, as they do in C. */
  static void range(Attribute range, Elements target) {
    List<Attribute> parts = range.elements();
    if (parts.size() != 2) {
      throw range.expected("[start, step]");
    }
    generate(
        target,
        type -> {
          if (type.isFloating()) {
            double start = real(parts.getFirst());
            double step = real(parts.getLast());
            return n -> Scalars.fromReal(type, start + (double) n * step);
          }
          long start = JsonValues.bits(parts.getFirst(), type);
          long step = JsonValues.bits(parts.getLast(), ScalarType.LONG);
          return n -> start + n * step;
        });
  }

  /** Draws reals from [min, max) and integers from [min, max], the same for a seed everywhere. */
  static void random(Attribute memory, Attribute seedValue, Elements target) {
    long seed = mix(JsonValues.bits(seedValue, ScalarType.LONG));
    generate(
        target,
        type -> {
          LongUnaryOperator scale =
              type.isFloating() ? realsBetween(memory, type) : integersBetween(memory, type);
          return n -> scale.applyAsLong(mix(seed + n * 0x9e3779b97f4a7c15L));
        });
  }

  private static LongUnaryOperator realsBetween(Attribute memory, ScalarType type) {
    double least = memory.optional("min").map(Patterns::real).orElse(0.0);
    double bound = memory.optional("max").map(Patterns::real).orElse(1.0);
    if (!(least < bound)) {
      throw memory.error("\"min\" must be less than \"max\", which is " + bound);
    }
    long top = Scalars.fromReal(type, bound);
    return noise -> {
      double fraction = (double) (noise >>> 11) * 0x1p-53;
      long bits = Scalars.fromReal(type, least * (1 - fraction) + bound * fraction);
      return bits == top ? Scalars.fromReal(type, least) : bits;
    };
  }

  private static LongUnaryOperator integersBetween(Attribute memory, ScalarType type) {
    long usual = Scalars.greatest(type).min(BigInteger.valueOf(DEFAULT_RANDOM_MAX)).longValue();
    long least = memory.optional("min").map(it -> JsonValues.bits(it, type)).orElse(0L);
    long most = memory.optional("max").map(it -> JsonValues.bits(it, type)).orElse(usual);
    if (type.isSigned() ? least > most : Long.compareUnsigned(least, most) > 0) {
      throw memory.error("\"min\" must not exceed \"max\", which is " + Scalars.text(type, most));
    }
    long span = most - least + 1;
    return noise -> span == 0 ? noise : least + Math.unsignedMultiplyHigh(noise, span);
  }

  /** Sets every number from its index, by a rule for each scalar type. */
  private static void generate(Elements target, Function<ScalarType, LongUnaryOperator> rule) {
    Map<ScalarType, LongUnaryOperator> rules = new EnumMap<>(ScalarType.class);
    long numbers = target.numbers();
    for (long n = 0; n < numbers; n++) {
      target.set(n, rules.computeIfAbsent(target.typeOf(n), rule).applyAsLong(n));
    }
  }

  private static double real(Attribute number) {
    return Double.longBitsToDouble(JsonValues.bits(number, ScalarType.DOUBLE));
  }

  /** SplitMix64's finalizer. The JDK does not promise to keep its generators' sequences. */
  private static long mix(long state) {
    long z = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
