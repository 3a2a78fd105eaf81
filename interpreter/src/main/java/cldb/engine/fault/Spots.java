package cldb.engine.fault;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What {@code spot-check} looks for, and where. In this form the checks leave out what no device
 * punishes.
 *
 * @param kinds the checks that run in spots, because they do not run everywhere
 * @param groups by linear id; empty until the groups of a launch have been chosen
 */
public record Spots(Set<CheckKind> kinds, List<Stretch> groups) {
  /** The checks that {@code spot-check} stands for. */
  public static final Set<CheckKind> KINDS = Set.of(CheckKind.DATA_RACE, CheckKind.UNINITIALIZED);

  /** The work-groups from {@code first} up to {@code end}. */
  public record Stretch(long first, long end) {}

  public Spots {
    kinds = Set.copyOf(kinds);
    groups = List.copyOf(groups);
  }

  /** What is left for {@code spot-check}, if it is among these checks. */
  public static Spots beside(Set<CheckKind> checks) {
    Set<CheckKind> kinds = EnumSet.noneOf(CheckKind.class);
    if (checks.contains(CheckKind.SPOT_CHECK)) {
      kinds.addAll(KINDS);
      kinds.removeAll(checks);
    }
    return new Spots(kinds, List.of());
  }

  public Spots without(Set<CheckKind> unwanted) {
    return new Spots(
        kinds.stream().filter(kind -> !unwanted.contains(kind)).collect(Collectors.toSet()),
        groups);
  }

  /** Whether a check that is on looks at this group. */
  public boolean covers(CheckKind kind, long group) {
    if (!kinds.contains(kind)) {
      return true;
    }
    for (Stretch stretch : groups) {
      if (stretch.first <= group && group < stretch.end) {
        return true;
      }
    }
    return false;
  }
}
