package cldb.debugger.motion;

import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.engine.bytecode.Statement;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Search;
import cldb.engine.replay.WorkItemView;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;

/** Goes to where the stopped work-item began its previous line. */
final class BackStep {
  /** How many of the latest statements one search remembers: far more than a line has. */
  private static final int REMEMBERED = 4096;

  /**
   * Seeing every statement is much slower than running past it, and the one wanted is mostly near.
   * So a search looks this many ticks back, and then many times as far.
   */
  private static final long FIRST_REACH = 8192;

  private static final int REACH_GROWTH = 32;

  private record Passed(Moment moment, Statement statement, int depth) {}

  private final Timeline timeline;
  private final Execution execution;
  private final long group;
  private final int localIndex;
  private final boolean intoCalls;
  private final int maxDepth;
  private final Deque<Passed> passed = new ArrayDeque<>();

  /** With no barrier, nothing of this work-item lies before a statement of another. */
  private boolean sawItsStart;

  BackStep(Timeline timeline, boolean intoCalls) {
    this.timeline = timeline;
    this.execution = timeline.execution();
    WorkItemView stopped = execution.workItem();
    this.group = stopped.group();
    this.localIndex = stopped.localIndex();
    this.intoCalls = intoCalls;
    this.maxDepth = intoCalls ? Search.ANY_DEPTH : stopped.depth();
  }

  MotionEnd take() {
    if (toPreviousLine()) {
      return MotionEnd.of(Stop.Reason.STEP);
    }
    // Off the work-item's start, as a step forward goes off its end.
    Predicate<Event> any = Event.Reached.class::isInstance;
    if (timeline.findBackward(
            new Search(any).trace(_ -> true).until(before(execution.now(), FIRST_REACH)))
        || timeline.findBackward(new Search(any).trace(_ -> true))) {
      if (timeline.isKernelsEnd(timeline.here().statement())) {
        new BackStep(timeline, intoCalls).toPreviousLine();
      }
      return MotionEnd.of(Stop.Reason.STEP);
    }
    return MotionEnd.of(Stop.Reason.ENTRY, Motion.START_OF_HISTORY)
        .then(RemainingMotion.Simple.STEP_BACK);
  }

  private boolean toPreviousLine() {
    LineRun line = null;
    Moment start = execution.now();
    boolean mayGoOn = true;
    while (mayGoOn && findEarlierStatements()) {
      for (Passed earlier : passed.reversed()) {
        if (line == null) {
          line = new LineRun(timeline.program().sources(), earlier.statement(), earlier.depth());
        } else if (!line.extendWith(earlier.statement(), earlier.depth())) {
          mayGoOn = false;
          break;
        }
        start = earlier.moment();
      }
      timeline.goTo(start);
    }
    timeline.goTo(start);
    return line != null;
  }

  /** Collects the work-item's latest statements before now, with none missing between them. */
  private boolean findEarlierStatements() {
    passed.clear();
    for (long reach = FIRST_REACH;
        execution.now().tick() > 0 && !sawItsStart;
        reach *= REACH_GROWTH) {
      Search search = new Search(this::note).trace(other -> other == group).depth(this::depth);
      if (timeline.findBackward(search.until(before(execution.now(), reach)))) {
        return true;
      }
    }
    return false;
  }

  private int depth(WorkItemView running) {
    if (running.localIndex() == localIndex) {
      return maxDepth;
    }
    return sawItsStart || execution.takesTurns() ? 0 : 1;
  }

  private boolean note(Event event) {
    if (!(event instanceof Event.Reached(Statement statement))) {
      return false;
    }
    WorkItemView running = execution.workItem();
    if (running.localIndex() != localIndex) {
      sawItsStart |= !execution.takesTurns();
      return false;
    }
    int depth = running.depth();
    if (depth > maxDepth) {
      return false;
    }
    if (passed.size() == REMEMBERED) {
      passed.removeFirst();
    }
    return passed.add(new Passed(execution.now(), statement, depth));
  }

  private static Moment before(Moment moment, long ticks) {
    return new Moment(moment.group(), Math.max(0, moment.tick() - ticks));
  }
}
