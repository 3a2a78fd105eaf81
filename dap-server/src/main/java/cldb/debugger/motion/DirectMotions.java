package cldb.debugger.motion;

import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Position;
import cldb.debugger.Stop;
import cldb.debugger.value.FrameCursor;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import cldb.frontend.source.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The motions that go straight to another work-item or to an earlier cause. */
final class DirectMotions {
  private final Timeline timeline;
  private final Execution execution;

  DirectMotions(Timeline timeline) {
    this.timeline = timeline;
    this.execution = timeline.execution();
  }

  MotionEnd focus(WorkItemId target) {
    WorkItemId origin = execution.workItem().id();
    Moment from = execution.now();
    Visit wanted = Visit.of(FrameCursor.current(timeline), timeline);
    if (wanted.goTo(target, timeline)) {
      return MotionEnd.of(Stop.Reason.JUMP);
    }
    Visit shared = lastShared(wanted.lastTurnOf(target, timeline), origin, from, target);
    if (shared == null || !shared.goTo(target, timeline)) {
      throw new DebugException(
          "work-item " + target + " runs no statement in common with " + origin);
    }
    return MotionEnd.of(
        Stop.Reason.JUMP,
        "work-item %s does not come to %s%s; its path parted from that of %s here, at %s"
            .formatted(
                target,
                place(wanted.statement()),
                when(wanted),
                origin,
                place(shared.statement())));
  }

  /** To the statement of a fault's second place, on the turn on which it played its part. */
  MotionEnd related(Fault.Related related) {
    WorkItemId workItem = Objects.requireNonNullElse(related.workItem(), execution.workItem().id());
    Span span = related.span();
    Optional<Statement> statement =
        timeline.program().reachableFrom(execution.launch().kernel()).stream()
            .flatMap(function -> function.statements().stream())
            .filter(at -> at.span().file().equals(span.file()) && at.span().start() <= span.start())
            .max(Comparator.comparingInt(at -> at.span().start()));
    Fault.Bytes contested = related.contested();
    if (statement.isEmpty()
        || (contested != null && !findAccess(contested, workItem, span))
        || !timeline.findBackward(
            new Search(Event.Hit.class::isInstance)
                .probes(List.of(Probe.at(statement.get(), workItem))))) {
      throw new DebugException("the other place is not in this launch; " + Motion.START_OF_HISTORY);
    }
    return MotionEnd.of(Stop.Reason.JUMP, related.message());
  }

  /** Goes back to a work-item's last access to some bytes from one place in the source. */
  private boolean findAccess(Fault.Bytes bytes, WorkItemId workItem, Span span) {
    var watch = new Watchpoint.OnMemory(bytes.pointer(), bytes.size(), workItem, true, true);
    Predicate<Event> isIt =
        event ->
            event instanceof Event.Accessed
                && execution.workItem().id().equals(workItem)
                && execution.workItem().frames().getFirst().span().equals(span);
    return timeline.findBackward(new Search(isIt).watchpoints(List.of(watch)));
  }

  private static String when(Visit visit) {
    if (visit.isInLoop()) {
      return " on this turn of the loop";
    }
    return visit.number() > 1 ? " " + visit.number() + " times" : "";
  }

  /** The latest visit of a turn, on one work-item's way to a moment, that the other makes too. */
  private @Nullable Visit lastShared(
      Visit turn, WorkItemId origin, Moment until, WorkItemId other) {
    var others = new HashMap<Statement, Long>();
    follow(
        other,
        turn,
        Moment.startOf(timeline.range().groupOf(other) + 1),
        statement -> others.merge(statement, 1L, Long::sum));
    var own = new HashMap<Statement, Long>();
    var last = new AtomicReference<@Nullable Visit>();
    follow(
        origin,
        turn,
        Visit.justAfter(until),
        statement -> {
          long number = own.merge(statement, 1L, Long::sum);
          if (number <= others.getOrDefault(statement, 0L)) {
            last.set(turn.then(statement, number));
          }
        });
    return last.get();
  }

  /** Passes on the statements that a work-item runs in one turn. */
  private void follow(WorkItemId workItem, Visit turn, Moment until, Consumer<Statement> path) {
    long group = timeline.range().groupOf(workItem);
    int localIndex = timeline.range().localIndexOf(workItem);
    timeline.goToGroup(group);
    Visit.Tally tally = turn.newTally();
    Predicate<Event> judge =
        event -> {
          if (event instanceof Event.Reached(Statement statement)
              && execution.workItem().localIndex() == localIndex
              && tally.count(statement).hasArrived()) {
            path.accept(statement);
          }
          return false;
        };
    timeline.findForward(
        new Search(judge)
            .trace(traced -> traced == group)
            .depth(running -> running.localIndex() == localIndex ? Search.ANY_DEPTH : 0)
            .until(until)
            .silent());
  }

  private Position place(Statement statement) {
    return timeline.program().sources().positionOf(statement.span());
  }
}
