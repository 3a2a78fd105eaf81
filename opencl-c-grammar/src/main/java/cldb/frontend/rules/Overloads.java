package cldb.frontend.rules;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks among overloads as clang does: the best one is no worse than any other for each argument.
 * Each conversion has a cost, from an exact match up to one that C allows only with a warning.
 */
public final class Overloads {
  /** One signature. A function of the program has no built-in, and the other way round. */
  public record Candidate(
      List<Type> parameters,
      boolean variadic,
      @Nullable FunctionDefinition function,
      @Nullable BuiltinOverload builtin) {}

  /** The candidate to call, and whether it was no clear winner. */
  public record Choice(Candidate candidate, boolean ambiguous) {}

  private static final int EXACT = 0;
  private static final int QUALIFICATION = 1;
  private static final int PROMOTION = 2;
  private static final int CONVERSION = 4;
  private static final int SPLAT = 6;
  private static final int QUESTIONABLE = 10;
  private static final int IMPOSSIBLE = Integer.MAX_VALUE;

  /** A loss that outweighs the widening of every argument. */
  private static final int NARROWING = 100;

  private record Viable(Candidate candidate, int[] costs) {
    int total() {
      int total = 0;
      for (int cost : costs) {
        total += cost;
      }
      return total;
    }

    /** Whether a pointer would be converted to one of another type. */
    boolean isQuestionable() {
      for (int cost : costs) {
        if (cost > QUESTIONABLE) {
          return true;
        }
      }
      return false;
    }
  }

  private Overloads() {}

  /** Null if nothing fits, or if there is a tie of which no side is safe to take. */
  public static @Nullable Choice choose(List<Candidate> candidates, List<Expr> arguments) {
    List<Viable> viable = new ArrayList<>();
    for (Candidate candidate : candidates) {
      int[] costs = costs(candidate, arguments);
      if (costs != null) {
        viable.add(new Viable(candidate, costs));
      }
    }
    if (viable.size() > 1 && !viable.stream().allMatch(Viable::isQuestionable)) {
      viable.removeIf(Viable::isQuestionable);
    }
    if (viable.isEmpty()) {
      return null;
    }
    Viable best = viable.getFirst();
    for (Viable next : viable) {
      best = next.total() < best.total() ? next : best;
    }
    for (Viable other : viable) {
      if (other != best && !beats(best, other, arguments)) {
        // Cost alone would take clamp(x, 0, 1) as all int, and cut off the fraction of x.
        Comparator<Viable> safest =
            Comparator.<Viable>comparingInt(next -> loss(next.candidate, arguments))
                .thenComparingInt(Viable::total);
        Candidate chosen = Collections.min(viable, safest).candidate;
        return best.isQuestionable() || dropsEveryFraction(chosen, arguments)
            ? null
            : new Choice(chosen, true);
      }
    }
    return new Choice(best.candidate, false);
  }

  /** Whether a built-in's generic pointer takes a pointer that C's rules would not let it. */
  public static boolean readsConstant(Type argument, Type parameter) {
    return argument instanceof PointerType from
        && parameter instanceof PointerType to
        && from.space() == AddressSpace.CONSTANT
        && to.space() == AddressSpace.GENERIC
        && to.isConst();
  }

  private static int @Nullable [] costs(Candidate candidate, List<Expr> arguments) {
    int count = candidate.parameters.size();
    if (candidate.variadic ? arguments.size() < count : arguments.size() != count) {
      return null;
    }
    int[] costs = new int[arguments.size()];
    for (int i = 0; i < count; i++) {
      costs[i] = cost(arguments.get(i), candidate.parameters.get(i), candidate.builtin != null);
      if (costs[i] == IMPOSSIBLE) {
        return null;
      }
    }
    return costs;
  }

  private static boolean beats(Viable one, Viable other, List<Expr> arguments) {
    boolean better = false;
    boolean differs = false;
    for (int i = 0; i < one.costs.length; i++) {
      if (one.costs[i] > other.costs[i]) {
        return false;
      }
      better |= one.costs[i] < other.costs[i];
      differs |=
          i < one.candidate.parameters.size()
              && !(arguments.get(i).type() instanceof ImageType)
              && one.costs[i] > QUALIFICATION;
    }
    // A tie between equally good matches goes to the first, which is the program's own.
    return better || !differs;
  }

  /** As {@code abs(x)} would, where {@code fabs} is meant. */
  private static boolean dropsEveryFraction(Candidate candidate, List<Expr> arguments) {
    return arguments.stream().allMatch(argument -> Types.isFloating(argument.type()))
        && candidate.parameters.stream().noneMatch(Types::isFloating);
  }

  /** How far the arguments' types are changed, where narrowing outweighs any widening. */
  private static int loss(Candidate candidate, List<Expr> arguments) {
    int loss = 0;
    for (int i = 0; i < candidate.parameters.size(); i++) {
      if (arguments.get(i).type().componentType() instanceof ScalarType from
          && candidate.parameters.get(i).componentType() instanceof ScalarType to) {
        int gain = to.ordinal() - from.ordinal();
        loss += gain < 0 || (to == ScalarType.HALF && gain > 0) ? NARROWING + Math.abs(gain) : gain;
      }
    }
    return loss;
  }

  private static int cost(Expr argument, Type to, boolean builtin) {
    Type from = argument.type();
    if (from.equals(to)) {
      return EXACT;
    }
    if (Types.isNumber(from) && Types.isNumber(to)) {
      boolean promotes =
          to == Types.promoted(from) || (from == ScalarType.FLOAT && to == ScalarType.DOUBLE);
      return promotes ? PROMOTION : CONVERSION;
    }
    if (Types.isNumber(from) && to instanceof VectorType vector) {
      return vector.element() == from ? SPLAT : SPLAT + 1;
    }
    if ((PointerRules.isNull(argument) && (to instanceof PointerType || to == OpaqueType.EVENT))
        || (Types.isInteger(from) && to == OpaqueType.SAMPLER)) {
      return CONVERSION;
    }
    if (from instanceof ImageType given && to instanceof ImageType wanted) {
      return builtin
              && given.kind() == wanted.kind()
              && given.access() == ImageType.Access.READ_WRITE
          ? CONVERSION
          : IMPOSSIBLE;
    }
    if (from instanceof PointerType given && to instanceof PointerType wanted) {
      boolean reaches =
          PointerRules.encloses(wanted.space(), given.space())
              || (builtin && readsConstant(from, to));
      return reaches ? pointerCost(given, wanted) : IMPOSSIBLE;
    }
    return from instanceof PointerType && to == ScalarType.BOOL ? CONVERSION + 1 : IMPOSSIBLE;
  }

  private static int pointerCost(PointerType from, PointerType to) {
    int space = from.space() == to.space() ? 0 : 1;
    if (from.pointee().equals(to.pointee())) {
      return PointerRules.dropsQualifier(from, to)
          ? QUESTIONABLE - 1 + space
          : QUALIFICATION + space;
    }
    if (to.pointee() == VoidType.VOID) {
      return CONVERSION + space;
    }
    boolean sameValues = from.pointee().representation().equals(to.pointee().representation());
    boolean sameSize =
        from.pointee().size() == to.pointee().size()
            && Types.isFloating(from.pointee()) == Types.isFloating(to.pointee());
    return QUESTIONABLE + (sameValues ? 1 : sameSize ? 3 : 5) + space;
  }
}
