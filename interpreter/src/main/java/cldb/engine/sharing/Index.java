package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that an integer can have in one launch: a base, plus {@link Term}s that depend on the
 * work-item's ids, plus {@link Counter}s. None is below {@code min} or above {@code max}.
 *
 * <p>These are whole numbers, which do not wrap. An operation gives null, for "unknown", where its
 * result could leave {@link #LIMIT}.
 */
final class Index {
  /** Above every offset, and so low that a sum of some such numbers cannot overflow. */
  static final long LIMIT = 1L << 52;

  static final Index ZERO = new Index(0, List.of(), List.of(), 0, 0, false);

  /** Of terms, also those inside others. A hash of the ids would have ever more. */
  private static final int MAX_WEIGHT = 24;

  final long base;
  final List<Term> terms;
  final List<Counter> counters;
  final long min;
  final long max;

  /** The least that the parts could add up to, were it not for {@code min}. */
  final long lowest;

  final long highest;

  /** Whether a test has cut its counters short, as in {@code for (x = id; x < w; x += size)}. */
  private final boolean isCut;

  private Index(
      long base, List<Term> terms, List<Counter> counters, long from, long to, boolean isCut) {
    long low = base;
    long high = base;
    for (Term term : terms) {
      low += Math.min(0, term.reach());
      high += Math.max(0, term.reach());
    }
    for (Counter counter : counters) {
      high += counter.reach();
    }
    List<Counter> kept = counters.isEmpty() ? counters : new ArrayList<>();
    long skipped = 0;
    for (Counter counter : counters) {
      long stride = counter.stride();
      long last = Math.clamp((to - low) / stride, 0, counter.last());
      high -= stride * (counter.last() - last);
      long first = last - Math.clamp((high - from) / stride, 0, last);
      low += stride * first;
      skipped += stride * first;
      if (last > first) {
        kept.add(new Counter(stride, last - first));
      }
    }
    this.base = base + skipped;
    this.terms = terms;
    this.counters = kept;
    this.lowest = low;
    this.highest = high;
    this.min = Math.clamp(from, low, high);
    this.max = Math.clamp(to, min, high);
    this.isCut = isCut && !kept.isEmpty();
  }

  static @Nullable Index of(long constant) {
    return between(constant, constant);
  }

  /** Any number from one to the other. */
  static @Nullable Index between(long min, long max) {
    if (min < -LIMIT || min > max || max > LIMIT) {
      return null;
    }
    List<Counter> counters = min == max ? List.of() : List.of(new Counter(1, max - min));
    return new Index(min, List.of(), counters, min, max, false);
  }

  static @Nullable Index of(Digit digit) {
    return digit.last() == 0
        ? ZERO
        : digit.last() > LIMIT ? null : of(0, List.of(new Term(digit, 1)), List.of());
  }

  /** All sums of some parts of another. */
  static @Nullable Index of(long base, List<Term> terms, List<Counter> counters) {
    return of(base, terms, counters, -4 * LIMIT, 4 * LIMIT, false);
  }

  private static @Nullable Index of(
      long base, List<Term> terms, List<Counter> counters, long min, long max, boolean isCut) {
    List<Counter> tidy = counters.size() < 2 ? counters : Counter.tidy(counters);
    Index index = new Index(base, terms, tidy, min, max, isCut);
    boolean fits = index.min >= -LIMIT && index.max <= LIMIT && index.magnitude() <= 2 * LIMIT;
    return fits && index.weight() <= MAX_WEIGHT ? index : null;
  }

  boolean isConstant() {
    return terms.isEmpty() && counters.isEmpty();
  }

  /** Whether the ids alone decide it. */
  boolean isFixed() {
    for (Term term : terms) {
      if (!term.digit().source().isFixed()) {
        return false;
      }
    }
    return counters.isEmpty();
  }

  /** Whether an equal one in the same work-item is the same number. */
  boolean isNamed() {
    for (Term term : terms) {
      if (!term.digit().source().isNamed()) {
        return false;
      }
    }
    return counters.isEmpty();
  }

  boolean isReadFrom(Function function, int place) {
    for (Term term : terms) {
      if (term.digit().source().isReadFrom(function, place)) {
        return true;
      }
    }
    return false;
  }

  @Nullable Index plus(@Nullable Index other) {
    if (other == null) {
      return null;
    }
    if (other.isConstant()) {
      long by = other.base;
      return of(base + by, terms, counters, min + by, max + by, isCut);
    }
    return isConstant() ? other.plus(this) : sealed().add(other.sealed());
  }

  private @Nullable Index add(Index other) {
    List<Term> sum = new ArrayList<>(terms);
    sum.addAll(other.terms);
    sum = Term.tidy(sum);
    List<Counter> steps = new ArrayList<>(counters);
    steps.addAll(other.counters);
    for (Term term : sum) {
      DigitSource source = term.digit().source();
      Index whole = source.sum();
      if (whole != null && source.isNamed() && term.digit().equals(Digit.whole(source))) {
        // Its digits have come together again.
        sum.remove(term);
        Index rest = of(base + other.base, sum, steps);
        Index all = rest == null ? null : rest.plus(whole.times(term.factor()));
        return all == null ? null : all.within(min + other.min, max + other.max);
      }
    }
    return of(base + other.base, sum, steps, min + other.min, max + other.max, false);
  }

  @Nullable Index times(long factor) {
    if (Math.abs((double) factor) * magnitude() > 2 * LIMIT) {
      return null;
    }
    if (factor == 0) {
      return ZERO;
    }
    List<Term> newTerms = new ArrayList<>(terms.size());
    for (Term term : terms) {
      newTerms.add(new Term(term.digit(), term.factor() * factor));
    }
    long start = base * factor;
    List<Counter> newCounters = new ArrayList<>(counters.size());
    for (Counter counter : counters) {
      newCounters.add(new Counter(counter.stride() * Math.abs(factor), counter.last()));
      start += Math.min(0, counter.reach() * factor);
    }
    long one = min * factor;
    long other = max * factor;
    return of(start, newTerms, newCounters, Math.min(one, other), Math.max(one, other), isCut);
  }

  /** The same values as one digit, if a sum with it would forget where a test has cut it. */
  Index sealed() {
    if (!isCut || max == highest || (terms.isEmpty() && counters.size() == 1)) {
      return this;
    }
    long step = step();
    Index steps = shrunk(lowest, step);
    List<Term> digit = List.of(new Term(Digit.whole(DigitSource.of(steps, null)), step));
    return steps.max == 0 ? this : new Index(lowest, digit, List.of(), min, max, false);
  }

  /** With the parts of each {@linkplain #sealed sealed} digit in its place, and so with no cuts. */
  Index unsealed() {
    long start = base;
    List<Term> allTerms = new ArrayList<>();
    List<Counter> allCounters = new ArrayList<>(counters);
    boolean hasSeals = false;
    for (Term term : terms) {
      DigitSource source = term.digit().source();
      Index sum = term.digit().equals(Digit.whole(source)) ? source.sum() : null;
      Index parts = sum == null || source.isNamed() ? null : sum.unsealed().times(term.factor());
      if (parts == null) {
        allTerms.add(term);
      } else {
        hasSeals = true;
        start += parts.base;
        allTerms.addAll(parts.terms);
        allCounters.addAll(parts.counters);
      }
    }
    Index open = hasSeals ? of(start, Term.tidy(allTerms), allCounters) : null;
    return open == null ? this : open;
  }

  /** The greatest number that divides all factors and strides. */
  long step() {
    long step = 0;
    for (Term term : terms) {
      step = Counter.gcd(step, term.factor());
    }
    for (Counter counter : counters) {
      step = Counter.gcd(step, counter.stride());
    }
    return step;
  }

  /** Gives {@code (this - origin) / step}, where all parts divide evenly. */
  Index shrunk(long origin, long step) {
    List<Term> newTerms = new ArrayList<>();
    for (Term term : terms) {
      newTerms.add(new Term(term.digit(), term.factor() / step));
    }
    List<Counter> newCounters = new ArrayList<>();
    for (Counter counter : counters) {
      newCounters.add(new Counter(counter.stride() / step, counter.last()));
    }
    long from = Math.ceilDiv(min - origin, step);
    long to = Math.floorDiv(max - origin, step);
    return new Index((base - origin) / step, newTerms, newCounters, from, to, isCut);
  }

  /** Leaves out the values that are known not to occur. */
  Index within(long from, long to) {
    return from <= min && to >= max
        ? this
        : new Index(base, terms, counters, Math.max(from, min), Math.min(to, max), true);
  }

  /**
   * Leaves out the values that are not so far below a bound in the same work-item. The terms that
   * both have cancel, so {@code i < begin + size} keeps a group's loop inside that group's share.
   * Absent if none is left.
   */
  @Nullable Index below(Index bound, long gap) {
    List<Term> own = new ArrayList<>(terms);
    List<Term> shared = new ArrayList<>();
    long room = bound.highest - gap;
    for (Term term : bound.terms) {
      if (term.digit().source().isFixed() && own.remove(term)) {
        shared.add(term);
        room -= Math.max(0, term.reach());
      }
    }
    Index rest = shared.isEmpty() ? null : of(base, own, counters);
    if (rest != null && rest.min > room) {
      return null;
    }
    if (rest == null || rest.max <= room || counters.isEmpty()) {
      return this;
    }
    Index cut = rest.within(rest.min, room).plus(of(0, shared, List.of()));
    return cut == null ? this : cut.within(min, max);
  }

  /** The values of both. Terms that only one has become counters. */
  @Nullable Index join(@Nullable Index other) {
    if (other == null) {
      return null;
    }
    Index ours = keeping(other.terms);
    Index theirs = other.keeping(terms);
    if (ours == null || theirs == null) {
      return null;
    }
    long first = Math.min(ours.base, theirs.base);
    List<Counter> both = Counter.covering(ours.countersFrom(first), theirs.countersFrom(first));
    long from = Math.min(min, other.min);
    return of(first, ours.terms, both, from, Math.max(max, other.max), isCut || other.isCut);
  }

  private List<Counter> countersFrom(long first) {
    List<Counter> all = new ArrayList<>(counters);
    if (base > first) {
      all.add(new Counter(base - first, 1));
    }
    return Counter.tidy(all);
  }

  /** The same values, with all but some terms as counters. */
  @Nullable Index keeping(List<Term> wanted) {
    List<Term> left = new ArrayList<>(wanted);
    List<Term> kept = new ArrayList<>();
    List<Counter> all = new ArrayList<>(counters);
    long start = base;
    for (Term term : terms) {
      if (left.remove(term)) {
        kept.add(term);
      } else {
        all.add(new Counter(Math.abs(term.factor()), term.digit().last()));
        start += Math.min(0, term.reach());
      }
    }
    return kept.size() == terms.size() ? this : of(start, kept, all, min, max, isCut);
  }

  /** Lets the counters that have grown go on in the same steps as far as a bound, as in a loop. */
  @Nullable Index extendedTo(long bound, Index before) {
    List<Counter> longer = new ArrayList<>();
    for (Counter counter : counters) {
      long last = Math.max(counter.last(), (bound - lowest) / counter.stride());
      longer.add(before.counters.contains(counter) ? counter : new Counter(counter.stride(), last));
    }
    return of(base, terms, longer, min, Math.max(max, bound), isCut);
  }

  private long magnitude() {
    return Math.abs(base) + highest - lowest;
  }

  private int weight() {
    int weight = terms.size();
    for (Term term : terms) {
      Index sum = term.digit().source().sum();
      weight += sum == null ? 0 : sum.weight();
    }
    return weight;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Index that)) {
      return false;
    }
    if (base != that.base || min != that.min || max != that.max || isCut != that.isCut) {
      return false;
    }
    List<Term> unmatched = new ArrayList<>(terms);
    for (Term term : that.terms) {
      if (!unmatched.remove(term)) {
        return false;
      }
    }
    return unmatched.isEmpty() && counters.equals(that.counters);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * base + max);
  }
}
