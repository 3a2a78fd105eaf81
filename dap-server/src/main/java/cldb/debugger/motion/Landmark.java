package cldb.debugger.motion;

import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A moment in terms that hold under any checks. A {@link Moment} counts the engine's steps, to
 * which checks add their own; this counts what a work-item does.
 *
 * @param statements how many statements the work-item has reached
 * @param event for a moment within the last of them, what happened at it
 * @param occurrence which of the like events of that statement it was, from 1
 * @param isExact false if nothing marks the moment, so that an earlier one stands for it
 */
record Landmark(
    WorkItemId workItem, long statements, @Nullable Event event, long occurrence, boolean isExact) {

  /** Describes the present moment, and stays there. */
  static Landmark here(Timeline timeline) {
    Execution execution = timeline.execution();
    Moment goal = execution.now();
    WorkItemId workItem = execution.workItem().id();
    var path = new Trail();
    timeline.goTo(execution.workItem().beginning());
    Predicate<Event> follow =
        event -> {
          if (!goal.isBefore(execution.now())) {
            path.add(event, execution.now());
          }
          return false;
        };
    long justAfter = (goal.tick() / 2 + 1) * 2;
    timeline.findForward(
        eventsOf(workItem, timeline, follow).silent().until(new Moment(goal.group(), justAfter)));
    timeline.goTo(goal);

    Event last = path.inStatement.isEmpty() ? null : path.inStatement.getLast();
    long occurrence = path.inStatement.stream().filter(event -> isLike(event, last)).count();
    return new Landmark(workItem, path.statements, last, occurrence, goal.tick() - path.tick <= 1);
  }

  /**
   * Goes there. If its event does not come, goes to the start of its statement and returns false.
   */
  boolean reach(Timeline timeline) {
    timeline.goToGroup(timeline.range().groupOf(workItem));
    var path = new Trail();
    Execution execution = timeline.execution();
    Predicate<Event> isThere =
        next -> {
          path.add(next, execution.now());
          return path.statements >= statements;
        };
    if (!timeline.findForward(eventsOf(workItem, timeline, isThere))) {
      throw new IllegalStateException("work-item " + workItem + " took another path");
    }
    if (event == null) {
      return isExact;
    }

    Moment statement = execution.now();
    path.inStatement.clear();
    Predicate<Event> endsSearch =
        next -> {
          if (next instanceof Event.Reached || isLike(next, event)) {
            path.add(next, execution.now());
          }
          return path.statements > statements || path.inStatement.size() == occurrence;
        };
    Moment groupEnd = Moment.startOf(statement.group() + 1);
    if (timeline.findForward(eventsOf(workItem, timeline, endsSearch).until(groupEnd))
        && path.statements == statements) {
      return isExact;
    }
    timeline.goTo(statement);
    return false;
  }

  /** Offers a judge all that one work-item does, but for hits, which add nothing to statements. */
  private static Search eventsOf(WorkItemId workItem, Timeline timeline, Predicate<Event> judge) {
    Execution execution = timeline.execution();
    long group = timeline.range().groupOf(workItem);
    var search =
        new Search(event -> execution.workItem().id().equals(workItem) && judge.test(event));
    return timeline
        .breakpoints()
        .addTo(search, false, List.of())
        .probes(List.of())
        .trace(other -> other == group)
        .depth(running -> running.id().equals(workItem) ? Search.ANY_DEPTH : 0)
        .faults((_, _) -> true);
  }

  private static boolean isLike(Event event, @Nullable Event other) {
    return switch (event) {
      case Event.Faulted(var fault) ->
          other instanceof Event.Faulted(var second)
              && fault.kind() == second.kind()
              && fault.span().equals(second.span());
      case Event.Returned _ -> other instanceof Event.Returned;
      default -> event.equals(other);
    };
  }

  /** What a work-item has done so far. */
  private static final class Trail {
    final List<Event> inStatement = new ArrayList<>();
    long statements;
    long tick;

    void add(Event event, Moment moment) {
      tick = moment.tick();
      if (event instanceof Event.Reached) {
        statements++;
        inStatement.clear();
      } else {
        inStatement.add(event);
      }
    }
  }
}
