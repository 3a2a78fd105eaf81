package cldb.debugger.motion;

import cldb.debugger.value.FrameCursor;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import java.util.List;
import java.util.function.Predicate;

/**
 * The {@code number}th time, from 1, that a work-item comes to a statement. "The same place" in
 * another work-item is the same visit.
 */
record Visit(Statement statement, long number) {
  /** The stopped work-item's visit to its statement. Leaves the launch somewhere in its group. */
  static Visit current(Timeline timeline) {
    return of(FrameCursor.current(timeline), timeline);
  }

  /** The visit that a frame is in the middle of. Leaves the launch somewhere in its group. */
  static Visit of(FrameCursor frame, Timeline timeline) {
    Execution execution = timeline.execution();
    Statement statement = frame.codePoint().statement();
    WorkItemId workItem = frame.workItem();
    Moment end = justAfter(execution.now());
    timeline.goTo(frame.beginning());
    long[] count = {0};
    Predicate<Event> counter =
        _ -> {
          count[0]++;
          return false;
        };
    timeline.findForward(
        new Search(counter).probes(List.of(Probe.at(statement, workItem))).until(end).silent());
    return new Visit(statement, Math.max(1, count[0]));
  }

  /** The limit for a forward search that should see the events of this moment too. */
  static Moment justAfter(Moment moment) {
    return new Moment(moment.group(), moment.tick() + 1);
  }

  /** Goes to this visit of a work-item, if it makes it. */
  boolean goTo(WorkItemId workItem, Timeline timeline) {
    long group = timeline.range().groupOf(workItem);
    if (!isYetToStartInThisGroup(workItem, timeline)) {
      timeline.goToGroup(group);
    }
    long[] count = {0};
    return timeline.findForward(
        new Search(_ -> ++count[0] == number)
            .probes(List.of(Probe.at(statement, workItem)))
            .until(Moment.startOf(group + 1)));
  }

  private static boolean isYetToStartInThisGroup(WorkItemId workItem, Timeline timeline) {
    Execution execution = timeline.execution();
    return execution.now().group() == timeline.range().groupOf(workItem)
        && execution.workItem().localIndex() < timeline.range().localIndexOf(workItem)
        && !execution.launch().kernel().function().hasBarrier();
  }
}
