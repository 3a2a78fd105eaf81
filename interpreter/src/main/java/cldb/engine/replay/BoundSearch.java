package cldb.engine.replay;

import java.util.List;

/**
 * A {@link Search}, set up for one launch.
 *
 * @param probes the search's own, and those whose hits are being counted
 * @param offers whether the judge is shown events; if not, the run only moves and counts
 */
record BoundSearch(Search search, Probes probes, Watches watches, boolean offers) {
  static BoundSearch of(Search search, Player player) {
    return new BoundSearch(
        search,
        player.probesFor(search.probes),
        new Watches(player.launch, search.watchpoints),
        true);
  }

  /** Looks for nothing on the way to a known moment. */
  static BoundSearch until(Moment goal, Player player) {
    return new BoundSearch(
        new Search(_ -> false).until(goal),
        player.probesFor(List.of()),
        new Watches(player.launch, List.of()),
        false);
  }

  BoundSearch with(Probes others) {
    return new BoundSearch(search, others, watches, offers);
  }

  /** Whether it runs to the launch's end, for all to hear, unless a fault stops it. */
  boolean stopsOnlyAtFaults() {
    boolean looksAtSteps = !probes.isEmpty() || !watches.isEmpty() || search.traced != null;
    return offers && !looksAtSteps && search.limit == null && !search.silent;
  }

  /** Hits can only be counted, and memory watched, one group after another. */
  boolean needsOrder() {
    return probes.counted > 0 || !watches.isEmpty();
  }

  boolean traces(long group) {
    return offers && search.traced != null && search.traced.test(group);
  }

  /** If not, no group {@linkplain #needsInterpreter needs} it. */
  boolean mayNeedInterpreter() {
    return search.limit != null || search.traced != null || probes.hasOwners() || needsOrder();
  }

  /** Whether only the interpreter can find all that is looked for in a group. */
  boolean needsInterpreter(long group) {
    return (search.limit != null && search.limit.group() == group)
        || probes.countingNeedsInterpreter(group)
        || traces(group)
        || probes.hasOwnerIn(group)
        || watches.hasOwnerIn(group);
  }
}
