package cldb.debugger.motion;

import cldb.debugger.Motion;
import cldb.debugger.breakpoint.Binder;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.replay.WorkItemView;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step of one work-item. When that ends, the step ends at the next statement of any other. */
final class WorkItemStep implements Goal {
  private final Timeline timeline;
  private final Execution execution;
  private final WorkItemId workItem;
  private final long group;
  private final int localIndex;
  private final LineRun line;
  private final boolean leavesFrame;

  /** Absent if it enters no call. */
  private final @Nullable Predicate<String> enters;

  /** How many frames its own call and those around it have. */
  private int depth;

  private List<Probe> probes = List.of();

  /** Which statements of its own call may end it. */
  private Predicate<Statement> endsAt = _ -> true;

  /** The other work-item during whose turn this one is known to wait at a barrier. */
  private int waitsFor = -1;

  private WorkItemStep(Timeline timeline, boolean leavesFrame, @Nullable Predicate<String> enters) {
    this.timeline = timeline;
    this.execution = timeline.execution();
    WorkItemView view = execution.workItem();
    this.workItem = view.id();
    this.group = view.group();
    this.localIndex = view.localIndex();
    this.depth = view.depth();
    this.line = new LineRun(timeline.program().sources(), timeline.here().statement(), depth);
    this.leavesFrame = leavesFrame;
    this.enters = enters;
  }

  /** To the next line, or into a call of a function whose name passes. */
  static WorkItemStep into(Timeline timeline, Predicate<String> functions) {
    return new WorkItemStep(timeline, false, functions);
  }

  static WorkItemStep over(Timeline timeline) {
    return new WorkItemStep(timeline, false, null);
  }

  /** Over statements as far as any later line. */
  static WorkItemStep toLaterLine(Timeline timeline) {
    WorkItemStep step = over(timeline);
    int start = step.lineOf(timeline.here().statement());
    step.endsAt = statement -> step.lineOf(statement) > start;
    return step;
  }

  private int lineOf(Statement statement) {
    return timeline.program().sources().positionOf(statement.span()).line();
  }

  /** Out of the call of a frame, of which the innermost is 0. */
  static WorkItemStep out(Timeline timeline, int frame) {
    WorkItemStep step = new WorkItemStep(timeline, true, null);
    step.depth = Math.max(1, step.depth - frame);
    return step;
  }

  static WorkItemStep advance(Timeline timeline, Motion.Advance advance) {
    WorkItemStep step = out(timeline, advance.frame());
    step.probes = List.of(Binder.probeAt(timeline.program(), advance.place(), step.workItem));
    return step;
  }

  @Override
  public List<Probe> probes() {
    return probes;
  }

  @Override
  public LongPredicate traced() {
    return other -> other >= group;
  }

  @Override
  public int depth(WorkItemView running) {
    if (!isOwn(running)) {
      return lookForEnd(running) ? Search.ANY_DEPTH : 0;
    }
    waitsFor = -1;
    return leavesFrame ? depth - 1 : enters == null ? depth : Search.ANY_DEPTH;
  }

  @Override
  public boolean arrives(Event event, WorkItemView running) {
    if (!isOwn(running)) {
      return event instanceof Event.Reached && lookForEnd(running);
    }
    int itsDepth = running.depth();
    if (itsDepth < depth) {
      return true;
    }
    if (leavesFrame || !(event instanceof Event.Reached(Statement statement))) {
      return false;
    }
    if (timeline.isKernelsEnd(statement) && !isLastOfLaunch()) {
      return false;
    }
    return itsDepth == depth
        ? !line.extendWith(statement, depth) && endsAt.test(statement)
        : enters != null && enters.test(statement.scope().function().name());
  }

  @Override
  public boolean yieldsTo(WorkItemView running) {
    return isOwn(running) || lookForEnd(running);
  }

  /** The last work-item stops at the closing brace, or the launch's results could not be seen. */
  private boolean isLastOfLaunch() {
    NdRange range = timeline.range();
    return group == range.groupCount() - 1
        && localIndex == range.schedule().lastItem(group, range.groupSize(group));
  }

  private boolean isOwn(WorkItemView running) {
    return running.group() == group && running.localIndex() == localIndex;
  }

  /** Tells whether the stepped work-item has ended, asking only once in each turn of another. */
  private boolean lookForEnd(WorkItemView running) {
    if (running.group() != group) {
      return true;
    }
    if (running.localIndex() != waitsFor && execution.peer(workItem).isEmpty()) {
      return true;
    }
    waitsFor = running.localIndex();
    return false;
  }
}
