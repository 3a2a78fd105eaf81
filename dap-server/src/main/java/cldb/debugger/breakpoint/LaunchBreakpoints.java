package cldb.debugger.breakpoint;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Stop;
import cldb.debugger.program.CodePoint;
import cldb.debugger.value.KernelFrame;
import cldb.debugger.value.StoppedAccess;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The breakpoints of one launch: turns the engine's events into stops and log lines. */
public final class LaunchBreakpoints {
  private final StoppedAccess access;
  private final Consumer<String> log;

  /** For each log point, the latest moment that it has printed. A replay prints nothing twice. */
  private final Map<Integer, Moment> loggedUntil = new HashMap<>();

  /** For each data breakpoint with a hit condition, its hits so far, in order. */
  private final Map<Integer, List<Moment>> dataHits = new HashMap<>();

  private List<Armed> armed = List.of();

  /** A breakpoint that stops. The note says what happened, where that is not plain. */
  public record Trip(int id, Stop.Reason reason, @Nullable String note) {}

  /** {@code access} must see the launch while it searches. */
  public LaunchBreakpoints(StoppedAccess access, Consumer<String> log) {
    this.access = access;
    this.log = log;
  }

  public void arm(List<Armed> breakpoints) {
    armed = breakpoints;
  }

  /**
   * Makes a search look for the breakpoints, and for other probes. Log points take no part in going
   * back.
   */
  public Search addTo(Search search, boolean withLogPoints, List<Probe> others) {
    var probes = new ArrayList<Probe>();
    var watchpoints = new ArrayList<Watchpoint>();
    for (Armed breakpoint : armed) {
      switch (breakpoint) {
        case Armed.OnCode code when withLogPoints || !isLogPoint(code) -> probes.add(code.probe());
        case Armed.OnCode _ -> {}
        case Armed.OnData data -> watchpoints.add(data.watchpoint());
      }
    }
    others.stream().filter(other -> !probes.contains(other)).forEach(probes::add);
    return search.probes(probes).watchpoints(watchpoints);
  }

  /** The breakpoints that stop at an event of the current moment. Log points print. */
  public List<Trip> trips(Event event) {
    var trips = new ArrayList<Trip>();
    for (Armed breakpoint : armed) {
      Trip trip =
          switch (breakpoint) {
            case Armed.OnCode code -> trip(code, event);
            case Armed.OnData data -> trip(data, event);
          };
      if (trip != null) {
        trips.add(trip);
      }
    }
    return trips;
  }

  /** After an edit, what follows this moment has not happened yet. */
  public void forgetAfter(Moment now) {
    loggedUntil.replaceAll((_, until) -> until.isBefore(now) ? until : now);
    dataHits.values().forEach(hits -> hits.removeIf(now::isBefore));
  }

  private @Nullable Trip trip(Armed.OnCode breakpoint, Event event) {
    Stop.Reason reason =
        breakpoint.request().where() instanceof BreakpointRequest.Function
            ? Stop.Reason.FUNCTION_BREAKPOINT
            : Stop.Reason.BREAKPOINT;
    if (event instanceof Event.ConditionFailed(Probe probe, String message)
        && probe.equals(breakpoint.probe())) {
      return failedCondition(breakpoint, reason, message);
    }
    if (!(event instanceof Event.Hit(Probe probe)) || !probe.equals(breakpoint.probe())) {
      return null;
    }
    if (isLogPoint(breakpoint)) {
      print(breakpoint);
      return null;
    }
    return new Trip(breakpoint.id(), reason, null);
  }

  private @Nullable Trip trip(Armed.OnData breakpoint, Event event) {
    if (!(event instanceof Event.Accessed(Watchpoint watchpoint, boolean isWrite))
        || !watchpoint.equals(breakpoint.watchpoint())) {
      return null;
    }
    try {
      if (!holds(breakpoint.request().condition())) {
        return null;
      }
    } catch (DebugException e) {
      return failedCondition(breakpoint, Stop.Reason.DATA_BREAKPOINT, e.getMessage());
    }
    var hits = breakpoint.hits();
    if (hits != null && !hits.test(countHit(breakpoint.id()))) {
      return null;
    }
    WatchedPlace place = breakpoint.place();
    return new Trip(
        breakpoint.id(),
        Stop.Reason.DATA_BREAKPOINT,
        place.description()
            + (isWrite ? " was written" : " was read")
            + place.textAt(watchpoint, access).map(value -> ": " + value).orElse(""));
  }

  private static Trip failedCondition(
      Armed breakpoint, Stop.Reason reason, @Nullable String message) {
    return new Trip(
        breakpoint.id(),
        reason,
        "the condition '" + breakpoint.request().condition() + "' failed: " + message);
  }

  private boolean holds(String condition) {
    return condition.isBlank()
        || access.look(
            execution -> {
              var frame = execution.workItem().frames().getFirst();
              var at = CodePoint.of(frame);
              return frame.evaluate(access.program().expressions().condition(condition, at))[0]
                  != 0;
            });
  }

  private long countHit(int id) {
    List<Moment> hits = dataHits.computeIfAbsent(id, _ -> new ArrayList<>());
    Moment now = access.look(Execution::now);
    int found = Collections.binarySearch(hits, now);
    if (found < 0) {
      found = -found - 1;
      hits.add(found, now);
    }
    return found + 1L;
  }

  private void print(Armed.OnCode logPoint) {
    Moment now = access.look(Execution::now);
    Moment until = loggedUntil.get(logPoint.id());
    if (until == null || until.isBefore(now)) {
      loggedUntil.put(logPoint.id(), now);
      log.accept(
          LogMessage.render(logPoint.request().logMessage(), KernelFrame.current(access)) + "\n");
    }
  }

  private static boolean isLogPoint(Armed breakpoint) {
    return !breakpoint.request().logMessage().isBlank();
  }
}
