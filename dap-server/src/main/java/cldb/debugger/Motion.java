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
    /** Over statements until this call comes to a later line, as out of a loop, or returns. */
    LATER_LINE,
    /** To the previous statement, over calls. */
    STEP_BACK,
    /** To the previous statement, into calls. */
    STEP_BACK_IN,
    REVERSE_CONTINUE,
    NEXT_GROUP,
    NEXT_LAUNCH,
    /** To the last statement of this launch, past breakpoints. */
    END_OF_LAUNCH,
    /** To the start of this launch, and on with the code that {@link Debugger#reload} has built. */
    RELOAD,
    /** At a data race, to the other access. */
    OTHER_ACCESS
  }

  /** Into one of the {@link CallFrame#callees} of this line. */
  record StepInto(String function) implements Motion {}

  /** Until the call of a frame returns. The innermost frame is 0. */
  record Finish(int frame) implements Motion {}

  /** As {@link Finish}, unless this work-item comes to a line or a function before that. */
  record Advance(BreakpointRequest.Where place, int frame) implements Motion {}

  /** To another work-item, at this line and on the same visit, else where its path parted. */
  record Focus(WorkItemId workItem) implements Motion {}

  /**
   * Back to the last store to a place, in this launch or before it. No work-group after {@code
   * lastGroup} has made it.
   */
  record Writer(DataPlace place, long lastGroup) implements Motion {
    public Writer(DataPlace place) {
      this(place, Long.MAX_VALUE);
    }
  }

  /** Back through stores, loads and calls, to where the value of a place was made. */
  record Origin(DataPlace place) implements Motion {}

  /** To the first statement of a launch, past or future, and past breakpoints. */
  record ToLaunch(long number) implements Motion {}

  /** To a launch, a transfer, a finding or a hop that the run has been through. */
  record ToBookmark(Bookmark bookmark) implements Motion {}
}
