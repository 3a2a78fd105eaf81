package cldb.debugger.motion;

import cldb.debugger.RunFinding;
import cldb.debugger.Stop;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Recipe;
import org.jspecify.annotations.Nullable;

/** Where in a launch a motion that comes from outside wants to stop. */
public sealed interface Arrival {
  /** Those that need no argument. */
  enum Simple implements Arrival {
    /** The first breakpoint or fault, if there is one. */
    FIRST_STOP,
    /** The last one. */
    LAST_STOP,
    LAST_STATEMENT,
    /** On from where the launch stands, past all breakpoints. */
    PAST_THE_END
  }

  /** The first statement, of one work-item if that is in range. */
  record First(Stop.Reason reason, @Nullable WorkItemId workItem) implements Arrival {
    /** Of the first work-item, as after a step. */
    public static final First STATEMENT = new First(Stop.Reason.STEP, null);
  }

  /** A moment that was noted when the launch ran by this recipe. */
  record AtMoment(Moment moment, Recipe recipe) implements Arrival {}

  /** The first time that a finding is met. */
  record AtFinding(RunFinding finding) implements Arrival {}

  /** A place that was left for nothing. */
  record Back(Moment moment, MotionEnd motionEnd) implements Arrival {
    /** The same, with the reason. */
    public Back because(String note) {
      return new Back(moment, motionEnd.because(note));
    }
  }

  /** The last store to a place, and with a trail, on to where its value was made. */
  record Store(WatchedPlace place, @Nullable Trail trail) implements Arrival {}
}
