package cldb.engine.sharing;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which work-items come to a place: the highest values that tests have left to some digits. */
final class DigitLimits {
  static final DigitLimits NONE = new DigitLimits(Map.of());

  private final Map<Digit, Long> lasts;

  private DigitLimits(Map<Digit, Long> lasts) {
    this.lasts = lasts;
  }

  long last(Digit digit) {
    long last = digit.last();
    for (Map.Entry<Digit, Long> limit : lasts.entrySet()) {
      Digit limited = limit.getKey();
      if (limited.equals(digit)) {
        last = Math.min(last, limit.getValue());
      } else if (limited.isTop() && limited.source().equals(digit.source())) {
        last = Math.min(last, ((limit.getValue() + 1) * limited.unit() - 1) / digit.unit());
      }
    }
    return last;
  }

  /** A sum is held down by the limits of its own digits too. */
  long last(DigitSource source) {
    long last = last(Digit.whole(source));
    Index sum = source.sum();
    if (sum == null) {
      return last;
    }
    long highest = sum.highest;
    for (Term term : sum.terms) {
      highest -= Math.max(0, term.factor()) * (term.digit().last() - last(term.digit()));
    }
    return Math.clamp(highest, 0, last);
  }

  /** For the work-items in which a sum is found to lie from its {@code min} to its {@code max}. */
  DigitLimits given(Index sum) {
    Map<Digit, Long> tighter = null;
    for (Term term : sum.terms) {
      long room = term.factor() > 0 ? sum.max - sum.lowest : sum.highest - sum.min;
      long last = room / Math.abs(term.factor());
      if (term.digit().source().isFixed() && last < last(term.digit())) {
        tighter = tighter == null ? new HashMap<>(lasts) : tighter;
        tighter.put(term.digit(), last);
      }
    }
    return tighter == null ? this : new DigitLimits(tighter);
  }

  /** For the work-items of both. */
  DigitLimits join(DigitLimits other) {
    if (equals(other)) {
      return this;
    }
    Map<Digit, Long> looser = new HashMap<>();
    for (Map.Entry<Digit, Long> limit : lasts.entrySet()) {
      long last = Math.max(limit.getValue(), other.last(limit.getKey()));
      if (last < limit.getKey().last()) {
        looser.put(limit.getKey(), last);
      }
    }
    return new DigitLimits(looser);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DigitLimits that && lasts.equals(that.lasts);
  }

  @Override
  public int hashCode() {
    return lasts.hashCode();
  }
}
