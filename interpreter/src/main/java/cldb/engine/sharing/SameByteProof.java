package cldb.engine.sharing;

import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Supposes that two work-items touch the same byte, and works out which {@link Digit}s they must
 * then have in common. If those tell the group, different groups never meet there. Of two lanes,
 * which have the group in common from the start, it asks whether they are one.
 */
final class SameByteProof {
  /** An axis that can take more values is given up, with all finer ones. */
  private static final int MAX_CHOICES = 4;

  private static final int MAX_TRIES = 256;

  private final NdRange range;
  private final DigitLimits ours;
  private final DigitLimits theirs;
  private final List<Digit> common = new ArrayList<>();
  private int tries;

  /** Whether "within a group" means that the two are one work-item. */
  private boolean asksForOneItem;

  /** For two lanes, by dimension: the unit from which their positions' digits are equal. */
  private long @Nullable [] spans;

  /** By how many strides a digit, or else some counters, can differ between the two. */
  private static final class Axis implements Comparable<Axis> {
    final long stride;
    final @Nullable Digit digit;
    long least;
    long most;
    boolean mayDiffer;

    Axis(long factor, long least, long most, @Nullable Digit digit) {
      this.stride = Math.abs(factor);
      this.least = factor > 0 ? least : -most;
      this.most = factor > 0 ? most : -least;
      this.digit = digit;
    }

    @Override
    public int compareTo(Axis other) {
      return Long.compare(other.stride, stride);
    }
  }

  SameByteProof(NdRange range, DigitLimits ours, DigitLimits theirs) {
    this.range = range;
    this.ours = ours;
    this.theirs = theirs;
  }

  /** Supposes any two work-items of a launch, and asks whether they are one. */
  static SameByteProof ofItems(NdRange range, DigitLimits ours, DigitLimits theirs) {
    SameByteProof meeting = new SameByteProof(range, ours, theirs);
    meeting.asksForOneItem = true;
    for (int d = 0; d < 3; d++) {
      Digit position = Digit.whole(DigitSource.position(d, range.globalSize(d) - 1));
      Digit localId = position.remainder(range.localSize(d));
      // As under if (get_local_id(0) == 0).
      if (ours.last(localId) + theirs.last(localId) == 0) {
        meeting.common.add(localId);
      }
    }
    return meeting;
  }

  /** Supposes two lanes of one sub-group, and asks whether they are one. */
  static SameByteProof ofLanes(NdRange range, DigitLimits ours, DigitLimits theirs) {
    SameByteProof meeting = new SameByteProof(range, ours, theirs);
    meeting.asksForOneItem = true;
    int width = range.schedule().subGroupSize();
    boolean liesInARow = range.isUniform() && range.localSize(0) % width == 0;
    meeting.spans = new long[3];
    for (int d = 0; d < 3; d++) {
      Digit position = Digit.whole(DigitSource.position(d, range.globalSize(d) - 1));
      Digit localId = position.remainder(range.localSize(d));
      boolean isOne =
          width == 1 || (d > 0 && liesInARow) || ours.last(localId) + theirs.last(localId) == 0;
      meeting.spans[d] = isOne ? 1 : range.localSize(d);
      meeting.common.add(position.quotient(meeting.spans[d]));
    }
    return meeting;
  }

  /** Whether the two are known from the start to have this digit in common. */
  private boolean isShared(Digit digit) {
    DigitSource source = digit.source();
    if (spans == null || !source.isFixed()) {
      return false;
    }
    Index sum = source.sum();
    return sum == null
        ? digit.unit() % spans[source.dimension()] == 0
        : sum.terms.stream().allMatch(term -> isShared(term.digit()));
  }

  /** By how much an offset grows from one lane to the next, if that is always the same. Else 0. */
  long stepAlongLanes(Index offset) {
    long step = 0;
    for (Term term : offset.terms) {
      Digit digit = term.digit();
      if (!isShared(digit)) {
        boolean isRow =
            digit.source().dimension() == 0
                && digit.unit() == 1
                && digit.radix() % range.localSize(0) == 0;
        if (!isRow || spans == null || spans[1] * spans[2] > 1) {
          return 0;
        }
        step += term.factor();
      }
    }
    return step;
  }

  /** Whether only one group has work-items at the two places. */
  boolean isWithinGroup() {
    for (int d = 0; d < 3; d++) {
      DigitSource position = DigitSource.position(d, range.globalSize(d) - 1);
      long items = asksForOneItem ? 1 : range.localSize(d);
      if (last(position) >= items && items % commonUnit(position) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether only work-items of one group have offsets whose difference lies in a range. */
  boolean isWithinGroup(Index our, Index their, long least, long most) {
    if (!suppose(our, their, least, most)) {
      return true;
    }
    // What is known of a sum's digits tells something about the sum's own terms.
    Map<DigitSource, Long> followed = new HashMap<>();
    for (int at = 0; at < common.size() && !isWithinGroup(); at++) {
      DigitSource source = common.get(at).source();
      Index sum = source.sum();
      long unit = commonUnit(source);
      if (sum != null && unit < followed.getOrDefault(source, Long.MAX_VALUE)) {
        followed.put(source, unit);
        suppose(sum, sum, 1 - unit, unit - 1);
      }
    }
    return isWithinGroup();
  }

  private long last(DigitSource source) {
    return Math.max(ours.last(source), theirs.last(source));
  }

  /** The least number by which the source gives the same quotient in both. */
  private long commonUnit(DigitSource source) {
    long last = last(source);
    Index sum = source.sum();
    long first = sum == null ? 0 : sum.min;
    long unit = last + 1;
    for (int at = 0; at < common.size(); at++) {
      Digit digit = common.get(at);
      // As in (x + 1) % w, it may go round, but comes to none of its values twice.
      boolean tellsAllAbove =
          digit.isTop() || last / digit.unit() - first / digit.unit() < digit.radix();
      if (digit.unit() < unit
          && digit.source().equals(source)
          && (tellsAllAbove || digit.end() % unit == 0)) {
        unit = digit.unit();
        at = -1;
      }
    }
    return unit;
  }

  /** Notes the digits that are equal if the difference lies in a range. False if it cannot. */
  private boolean suppose(Index our, Index their, long least, long most) {
    List<Axis> axes = new ArrayList<>();
    List<Term> ourTerms = our.terms;
    List<Term> theirTerms = new ArrayList<>(their.terms);
    if (spans != null || !ourTerms.equals(theirTerms)) {
      ourTerms = cutAtGroups(ourTerms);
      theirTerms = cutAtGroups(theirTerms);
    }
    for (Term term : ourTerms) {
      Digit digit = term.digit();
      if (theirTerms.remove(term)) {
        if (!isShared(digit)) {
          axes.add(new Axis(term.factor(), -theirs.last(digit), ours.last(digit), digit));
        }
      } else if (spans != null && theirs.last(digit) == 0) {
        // The other lane has this digit as 0, as under if (id == 0), and so the term too.
        axes.add(new Axis(term.factor(), 0, ours.last(digit), digit));
      } else {
        addFree(axes, term.factor(), ours.last(digit));
      }
    }
    for (Term term : theirTerms) {
      if (spans != null && ours.last(term.digit()) == 0) {
        axes.add(new Axis(-term.factor(), 0, theirs.last(term.digit()), term.digit()));
      } else {
        addFree(axes, -term.factor(), theirs.last(term.digit()));
      }
    }
    for (Counter counter : our.counters) {
      addFree(axes, counter.stride(), counter.last());
    }
    for (Counter counter : their.counters) {
      addFree(axes, -counter.stride(), counter.last());
    }
    Collections.sort(axes);
    boolean canMeet = solve(axes, least - our.base + their.base, most - our.base + their.base);
    for (Axis axis : axes) {
      if (axis.digit != null && !axis.mayDiffer && !common.contains(axis.digit)) {
        common.add(axis.digit);
      }
    }
    return canMeet;
  }

  /** With the group's id as a term of its own, which two different sums may then share. */
  private List<Term> cutAtGroups(List<Term> terms) {
    List<Term> cut = new ArrayList<>(terms);
    for (int at = 0; at < terms.size(); at++) {
      DigitSource source = terms.get(at).digit().source();
      if (source.sum() == null) {
        Term.cut(cut, at, range.localSize(source.dimension()));
      }
    }
    return cut;
  }

  private static void addFree(List<Axis> axes, long factor, long last) {
    Axis added = new Axis(factor, 0, last, null);
    for (Axis axis : axes) {
      if (axis.digit == null && axis.stride == added.stride) {
        axis.least += added.least;
        axis.most += added.most;
        return;
      }
    }
    axes.add(added);
  }

  /** Tries all ways in which the axes, the coarsest first, add up to a number in a range. */
  private boolean solve(List<Axis> axes, long least, long most) {
    if (axes.isEmpty()) {
      return least <= 0 && most >= 0;
    }
    Axis axis = axes.getFirst();
    List<Axis> finer = axes.subList(1, axes.size());
    long from = least;
    long to = most;
    for (Axis other : finer) {
      from -= other.stride * other.most;
      to -= other.stride * other.least;
    }
    long first = Math.max(axis.least, Math.ceilDiv(from, axis.stride));
    long last = Math.min(axis.most, Math.floorDiv(to, axis.stride));
    if (last - first >= MAX_CHOICES || ++tries > MAX_TRIES) {
      for (Axis open : axes) {
        open.mayDiffer = true;
      }
      return true;
    }
    boolean solved = false;
    for (long steps = first; steps <= last; steps++) {
      if (solve(finer, least - steps * axis.stride, most - steps * axis.stride)) {
        solved = true;
        axis.mayDiffer |= steps != 0;
      }
    }
    return solved;
  }
}
