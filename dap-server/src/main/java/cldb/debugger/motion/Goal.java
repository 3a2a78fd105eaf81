package cldb.debugger.motion;

import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.replay.WorkItemView;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Where a forward motion wants to get, if no breakpoint or fault comes first. */
interface Goal {
  /** The groups whose every statement it must see. */
  default @Nullable LongPredicate traced() {
    return null;
  }

  /** How deep in the running work-item's calls it can arrive: see {@link Search#depth}. */
  default int depth(WorkItemView running) {
    return Search.ANY_DEPTH;
  }

  /** The statements at which it arrives too, in calls of any depth. */
  default List<Probe> probes() {
    return List.of();
  }

  /** Whether it has arrived, at a statement or a return of the running work-item. */
  boolean arrives(Event event, WorkItemView running);

  /** Whether a breakpoint of this work-item ends the motion. */
  boolean yieldsTo(WorkItemView running);

  /** No place of its own. */
  enum Open implements Goal {
    /** Wherever a breakpoint or a fault says. */
    ANY_STOP,
    /** The end of the launch, past all breakpoints. */
    END;

    @Override
    public boolean arrives(Event event, WorkItemView running) {
      return false;
    }

    @Override
    public boolean yieldsTo(WorkItemView running) {
      return this == ANY_STOP;
    }
  }

  /** The first statement from a group on: of one work-item, or with none, of whichever runs. */
  record FirstStatement(long group, @Nullable WorkItemId workItem) implements Goal {
    @Override
    public LongPredicate traced() {
      return other -> other >= group;
    }

    @Override
    public int depth(WorkItemView running) {
      return yieldsTo(running) ? Search.ANY_DEPTH : 0;
    }

    @Override
    public boolean arrives(Event event, WorkItemView running) {
      return event instanceof Event.Reached && yieldsTo(running);
    }

    @Override
    public boolean yieldsTo(WorkItemView running) {
      return running.group() >= group && (workItem == null || workItem.equals(running.id()));
    }
  }
}
