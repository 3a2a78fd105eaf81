package cldb.engine.sharing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A digit times a constant. */
record Term(Digit digit, long factor) {
  /** The value at the digit's last. The other end is 0. */
  long reach() {
    return factor * digit.last();
  }

  /**
   * The same sum with few terms: digits that overlap are cut alike and added, and neighbours whose
   * factors fit are put together, as in {@code i / w * w + i % w}.
   */
  static List<Term> tidy(List<Term> sum) {
    List<Term> terms = new ArrayList<>(sum);
    for (int at = 0; at < terms.size(); at++) {
      for (Term other : sum) {
        if (other.digit.source().equals(terms.get(at).digit.source())) {
          cut(terms, at, other.digit.unit());
          cut(terms, at, other.digit.end());
        }
      }
    }
    fuse(terms, false);
    fuse(terms, true);
    return terms;
  }

  /** Leaves the part of a term below a unit in its place, and appends the part above. */
  static void cut(List<Term> terms, int at, long unit) {
    Term term = terms.get(at);
    long divisor = unit / term.digit.unit();
    if (unit % term.digit.unit() == 0 && term.digit.splitsBy(divisor)) {
      terms.set(at, new Term(term.digit.remainder(divisor), term.factor));
      terms.add(new Term(term.digit.quotient(divisor), term.factor * divisor));
    }
  }

  private static void fuse(List<Term> terms, boolean neighbours) {
    for (int one = 0; one < terms.size(); one++) {
      for (int other = 0; other < terms.size(); other++) {
        Term fused = one == other ? null : terms.get(one).fusedWith(terms.get(other), neighbours);
        if (fused != null) {
          terms.set(one, fused);
          terms.remove(other);
          if (fused.factor == 0) {
            terms.remove(fused);
          }
          one = -1;
          break;
        }
      }
    }
  }

  private @Nullable Term fusedWith(Term other, boolean asNeighbour) {
    DigitSource source = digit.source();
    if (!source.equals(other.digit.source()) || !source.isNamed()) {
      return null;
    }
    if (!asNeighbour) {
      return digit.equals(other.digit) ? new Term(digit, factor + other.factor) : null;
    }
    return digit.end() == other.digit.unit() && factor * digit.radix() == other.factor
        ? new Term(new Digit(source, digit.unit(), digit.radix() * other.digit.radix()), factor)
        : null;
  }
}
