package cldb.debugger.motion;

import cldb.debugger.Stop;
import cldb.engine.bytecode.Statement;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Search;
import cldb.engine.replay.WorkItemView;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Goes to where the stopped work-item began its previous line. */
final class BackStep {
  /** How many of the latest statements one search remembers: far more than a line has. */
  private static final int REMEMBERED = 4096;

  private record Passed(Statement statement, int depth) {}

  private final Timeline timeline;
  private final Execution execution;

  BackStep(Timeline timeline) {
    this.timeline = timeline;
    this.execution = timeline.execution();
  }

  Landing take(boolean intoCalls) {

    if (toPreviousLine(intoCalls ? Integer.MAX_VALUE : execution.workItem().depth())) {
      return Landing.of(Stop.Reason.STEP);
    }
    // Off the work-item's start, as a step forward goes off its end.

    if (timeline.findBackward(new Search(Event.Reached.class::isInstance).trace(_ -> true))) {
      return Landing.of(Stop.Reason.STEP);
    }
    return Landing.of(Stop.Reason.ENTRY, Mover.START_OF_HISTORY);
  }

  private boolean toPreviousLine(int maxDepth) {
    long group = execution.workItem().group();
    int localIndex = execution.workItem().localIndex();
    LineRun line = null;
    Moment start = execution.now();
    NavigableMap<Moment, Passed> earlier;
    do {
      earlier = passedBefore(start, group, localIndex, maxDepth);
      for (Map.Entry<Moment, Passed> entry : earlier.descendingMap().entrySet()) {
        Passed passed = entry.getValue();
        if (line == null) {
          line = new LineRun(passed.statement(), passed.depth());
        } else if (!line.extendWith(passed.statement(), passed.depth())) {
          execution.goTo(start);
          return true;
        }
        start = entry.getKey();
      }
      execution.goTo(start);
    } while (!earlier.isEmpty());
    return line != null;
  }

  /** The work-item's latest statements before now, with none missing between them. */
  private NavigableMap<Moment, Passed> passedBefore(
      Moment now, long group, int localIndex, int maxDepth) {
    var passed = new TreeMap<Moment, Passed>();
    Predicate<Event> judge =
        event -> {
          WorkItemView running = execution.workItem();
          if (!(event instanceof Event.Reached(Statement statement))
              || running.localIndex() != localIndex
              || running.depth() > maxDepth
              || !execution.now().isBefore(now)) {
            return false;
          }
          passed.put(execution.now(), new Passed(statement, running.depth()));
          if (passed.size() > REMEMBERED) {
            passed.pollFirstEntry();
          }
          return true;
        };
    timeline.findBackward(
        new Search(judge).trace(other -> other == group).until(Moment.startOf(group)));
    return passed;
  }
}
