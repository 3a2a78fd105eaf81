package cldb.platform.hazards;

import cldb.engine.memory.ByteRanges;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The commands that have touched one memory, as far as a later one may still race with them. */
final class CommandAccesses {
  /** Beyond so many, the oldest is forgotten. */
  private static final int MOST = 256;

  /** What one command does to the memory. */
  record Access(ReportedCommand actor, Stamp stamp, ByteRanges reads, ByteRanges writes) {
    private boolean replaces(Access old) {
      return actor.repeats(old.actor) && reads.equals(old.reads) && writes.equals(old.writes);
    }
  }

  private final Function<ByteRanges, String> naming;
  private final ArrayDeque<Access> earlier = new ArrayDeque<>(2);

  /** {@code naming} puts some bytes of the memory into words. */
  CommandAccesses(Function<ByteRanges, String> naming) {
    this.naming = naming;
  }

  /** Finds the races of a command with the earlier ones. */
  void check(Access access, Consumer<Race> races) {
    for (Access old : earlier) {
      if (!access.stamp.clock().covers(old.stamp)) {
        compare(access, old).ifPresent(races);
      }
    }
  }

  void add(Access access) {
    Stamp stamp = access.stamp;
    earlier.removeIf(
        old ->
            stamp.settled().covers(old.stamp)
                || (stamp.clock().covers(old.stamp) && access.replaces(old)));
    if (earlier.size() == MOST) {
      earlier.removeFirst();
    }
    earlier.add(access);
  }

  private Optional<Race> compare(Access access, Access old) {
    return meet(access, "reads", access.reads.within(old.writes), old, "writes")
        .or(() -> meet(access, "writes", access.writes.within(old.writes), old, "writes too"))
        .or(() -> meet(access, "writes", access.writes.within(old.reads), old, "reads"));
  }

  private Optional<Race> meet(Access access, String does, ByteRanges both, Access old, String did) {
    if (both.isEmpty()) {
      return Optional.empty();
    }
    Supplier<String> headline =
        () ->
            "%s %s %s, which %s %s: no event, queue order or wait lies between them"
                .formatted(
                    access.actor.fullName(), does, naming.apply(both), old.actor.fullName(), did);
    return Optional.of(
        new Race(Race.Sort.UNORDERED, headline, List.of(access.actor, old.actor), null));
  }
}
