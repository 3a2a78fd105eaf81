package cldb.debugger.session;

import cldb.debugger.Motion;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.RemainingMotion;
import org.jspecify.annotations.Nullable;

/**
 * How a launch, or a stop between launches, was left.
 *
 * @param sequel where to; null for onward, off the end
 * @param steps whether a motion onward stops at the start of the next launch
 * @param back where to come back to if the motion fails; null if there was no stop here
 */
record Exit(@Nullable RemainingMotion sequel, boolean steps, Arrival.@Nullable Back back) {
  /** By a motion from a stop between launches. */
  static Exit of(Motion motion, Arrival.Back back) {
    return new Exit(RemainingMotion.of(motion).orElse(null), steps(motion), back);
  }

  /** Whether a motion that runs off the end of a launch stops at the start of the next. */
  static boolean steps(Motion motion) {
    return switch (motion) {
      case Motion.StepInto _, Motion.Finish _, Motion.Advance _ -> true;
      case Motion.Focus _,
          Motion.Writer _,
          Motion.Origin _,
          Motion.ToLaunch _,
          Motion.ToBookmark _ ->
          false;
      case Motion.Simple simple ->
          switch (simple) {
            case STEP_IN, STEP_OVER, STEP_OUT, LATER_LINE, NEXT_GROUP, NEXT_LAUNCH -> true;
            case CONTINUE,
                END_OF_LAUNCH,
                RELOAD,
                STEP_BACK,
                STEP_BACK_IN,
                REVERSE_CONTINUE,
                OTHER_ACCESS ->
                false;
          };
    };
  }
}
