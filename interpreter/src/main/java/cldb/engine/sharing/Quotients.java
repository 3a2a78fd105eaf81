package cldb.engine.sharing;

import cldb.engine.sharing.DigitSource.Reading;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides an {@link Index} that is not negative by a positive constant. */
final class Quotients {
  private Quotients() {}

  /** The reading names the dividend, so that its quotient and remainder can meet again. */
  static @Nullable Index quotient(Index dividend, long divisor, Reading reading) {
    Index result = part(dividend, divisor, reading, true);
    return result == null ? null : result.within(dividend.min / divisor, dividend.max / divisor);
  }

  static @Nullable Index remainder(Index dividend, long divisor, Reading reading) {
    return part(dividend, divisor, reading, false);
  }

  private static @Nullable Index part(
      Index dividend, long divisor, Reading reading, boolean isQuotient) {
    if (dividend.max < divisor) {
      return isQuotient ? Index.ZERO : dividend;
    }
    Index rest = share(dividend, divisor, false);
    Index multiple = share(dividend, divisor, true);
    if (rest != null && multiple != null && rest.min >= 0 && rest.max < divisor) {
      return isQuotient ? multiple.shrunk(0, divisor) : rest;
    }
    if (rest != null
        && multiple != null
        && rest.min >= 0
        && dividend.isFixed()
        && !multiple.isConstant()) {
      Index ofRest = part(rest, divisor, reading, isQuotient);
      return isQuotient ? multiple.shrunk(0, divisor).plus(ofRest) : ofRest;
    }
    if (dividend.terms.isEmpty()) {
      return Index.between(0, isQuotient ? dividend.max / divisor : divisor - 1);
    }
    Digit digit = asDigit(dividend, divisor, reading);
    return Index.of(isQuotient ? digit.quotient(divisor) : digit.remainder(divisor));
  }

  /** The parts of a sum that the divisor divides, or the others. */
  private static @Nullable Index share(Index sum, long divisor, boolean divided) {
    List<Term> terms = new ArrayList<>();
    for (Term term : sum.terms) {
      if ((term.factor() % divisor == 0) == divided) {
        terms.add(term);
      }
    }
    List<Counter> counters = new ArrayList<>();
    for (Counter counter : sum.counters) {
      if ((counter.stride() % divisor == 0) == divided) {
        counters.add(counter);
      }
    }
    long odd = Math.floorMod(sum.base, divisor);
    return Index.of(divided ? sum.base - odd : odd, terms, counters);
  }

  private static Digit asDigit(Index sum, long divisor, Reading reading) {
    Term first = sum.terms.getFirst();
    if (sum.base == 0
        && sum.counters.isEmpty()
        && sum.terms.size() == 1
        && first.factor() == 1
        && first.digit().splitsBy(divisor)) {
      return first.digit();
    }
    // Without what tests have shown, it is the same source wherever it is divided.
    Index untested = sum.isFixed() ? Index.of(sum.base, sum.terms, List.of()) : null;
    return Digit.whole(
        DigitSource.of(untested != null && untested.min >= 0 ? untested : sum, reading));
  }
}
