package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.debugger.Position;
import cldb.debugger.RunFinding;
import cldb.debugger.program.DebugProgram;
import cldb.engine.fault.Check;
import cldb.engine.fault.Fault;
import cldb.platform.history.Budget;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.report.Suppressions;
import cldb.platform.trace.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the checks have found in each launch and transfer of a run. Safe for any thread. */
final class Findings {
  private static final int MOST_PLACES = 10_000;

  /** As many as the history can hold. */
  private static final int MOST_LAUNCHES = 2 * Budget.DEFAULT.commands();

  private record Place(Check kind, Position position) {}

  private final Consumer<DebugEvent> events;
  private final Map<Place, RunFinding> byPlace = new HashMap<>();
  private final SequencedMap<Long, List<RunFinding>> byLaunch = new LinkedHashMap<>();
  private final Map<Long, RunFinding> byCall = new HashMap<>();

  Findings(Consumer<DebugEvent> events) {
    this.events = events;
  }

  synchronized void add(long launch, Fault fault, DebugProgram program) {
    var place = new Place(fault.kind(), program.sources().positionOf(fault.span()));
    RunFinding finding = byPlace.get(place);
    if (finding == null) {
      if (byPlace.size() == MOST_PLACES) {
        return;
      }
      finding = FaultMessages.finding(fault, program);
      byPlace.put(place, finding);
      events.accept(new DebugEvent.Found(finding));
    }
    List<RunFinding> found = byLaunch.computeIfAbsent(launch, _ -> new ArrayList<>(1));
    if (!found.contains(finding)) {
      found.add(finding);
    }
    if (byLaunch.size() > MOST_LAUNCHES) {
      byLaunch.pollFirstEntry();
    }
  }

  /** A race or a warning belongs to the command whose call first had it. */
  synchronized void add(Problem problem) {
    if (problem.count() == 1 && byCall.size() < MOST_PLACES) {
      byCall.putIfAbsent(
          problem.callNumber(),
          new RunFinding(Suppressions.kindOf(problem), problem.message(), null, null));
    }
  }

  /** A launch runs again from its start. */
  synchronized void restart(long launch) {
    byLaunch.remove(launch);
  }

  /** The run has new code, in which all places are new. */
  synchronized void forgetPlaces() {
    byPlace.clear();
  }

  synchronized List<RunFinding> of(Entry entry) {
    List<RunFinding> inKernel =
        entry.command() instanceof LoggedCommand.Launch launch
            ? byLaunch.getOrDefault(launch.number(), List.of())
            : List.of();
    RunFinding ofHost = byCall.get(entry.origin().number());
    return ofHost == null
        ? List.copyOf(inKernel)
        : Stream.concat(inKernel.stream(), Stream.of(ofHost)).toList();
  }
}
