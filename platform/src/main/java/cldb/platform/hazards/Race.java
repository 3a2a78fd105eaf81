package cldb.platform.hazards;

import cldb.platform.log.Origin;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A race of two commands, or of one with the host.
 *
 * @param actors the later command first
 * @param waiter the call by which the host has waited too late, if that was its mistake
 */
record Race(
    Sort sort, Supplier<String> headline, List<ReportedCommand> actors, @Nullable Origin waiter) {
  enum Sort {
    UNORDERED,
    CHANGED_BY_HOST,
    NEVER_AWAITED
  }

  /** The same for all repeats at the same lines of the host's, whichever command came first. */
  List<Object> place() {
    return List.of(sort, actors.stream().map(ReportedCommand::site).collect(Collectors.toSet()));
  }

  Problem asProblem() {
    List<String> lines = new ArrayList<>(List.of(headline.get()));
    List<HostStack> stacks = new ArrayList<>();
    for (ReportedCommand actor : actors) {
      lines.add(actor.site());
      stacks.add(actor.origin().stack());
    }
    if (waiter != null) {
      String call = waiter.call();
      waiter.stack().place().ifPresent(at -> lines.add("found in " + call + " at " + at));
    }
    Origin origin = actors.getFirst().origin();
    return new Problem(
        Problem.Kind.RACE,
        sort == Sort.NEVER_AWAITED ? Problem.EXIT : origin.call(),
        origin.number(),
        0,
        "CL_SUCCESS",
        String.join("\n", lines),
        stacks,
        actors.stream().map(ReportedCommand::kernel).filter(Objects::nonNull).toList(),
        1);
  }
}
