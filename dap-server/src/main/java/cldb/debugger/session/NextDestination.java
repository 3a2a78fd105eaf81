package cldb.debugger.session;

import cldb.debugger.motion.Arrival;
import cldb.platform.history.HistoryStep;
import org.jspecify.annotations.Nullable;

/**
 * Where a motion goes next.
 *
 * @param step a launch or a call of the past; null for the present
 * @param remark is said before the note of the stop there
 */
record NextDestination(@Nullable HistoryStep step, Arrival arrival, String remark) {
  NextDestination(@Nullable HistoryStep step, Arrival arrival) {
    this(step, arrival, "");
  }
}
