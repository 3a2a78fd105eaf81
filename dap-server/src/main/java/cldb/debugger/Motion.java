package cldb.debugger;

import cldb.engine.fault.WorkItemId;

/** A way to leave a stop. Steps stay with the stopped work-item. */
public sealed interface Motion {
  /** Why a motion back ends where it does. */
  String START_OF_HISTORY = "history reaches back to the start of this launch, and no further";

  /** The motions that need no argument. */
  enum Simple implements Motion {
    CONTINUE,
    STEP_IN,
    STEP_OVER,
    STEP_OUT,
    /** To the previous statement, over calls. */
    STEP_BACK,
    /** To the previous statement, into calls. */
    STEP_BACK_IN,
    REVERSE_CONTINUE,
    NEXT_GROUP,
    NEXT_LAUNCH,
    /** At a data race, to the other access. */
    OTHER_ACCESS
  }

  /** Into one of the {@link CallFrame#callees} of this line. */
  record StepInto(String function) implements Motion {}

  /** To another work-item, at this line and on the same visit, else where its path parted. */
  record Focus(WorkItemId workItem) implements Motion {}

  /** Back to the last store to a place, which no work-group after {@code lastGroup} has made. */
  record Writer(DataPlace place, long lastGroup) implements Motion {
    public Writer(DataPlace place) {
      this(place, Long.MAX_VALUE);
    }
  }
}
