package cldb.debugger.motion;

import cldb.debugger.Stop;
import cldb.debugger.breakpoint.Tripwires;
import cldb.engine.fault.Fault;
import cldb.engine.replay.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a motion came to rest, and why.
 *
 * @param returned the call that has just returned, if the motion ended there
 * @param sequel if the motion goes on outside this launch; it rests here only if it cannot
 */
public record Landing(
    Stop.Reason reason,
    @Nullable String note,
    @Nullable Fault fault,
    List<Integer> breakpoints,
    Event.@Nullable Returned returned,
    @Nullable Sequel sequel) {
  public static Landing of(Stop.Reason reason) {
    return new Landing(reason, null, null, List.of(), null, null);
  }

  public static Landing of(Stop.Reason reason, String note) {
    return new Landing(reason, note, null, List.of(), null, null);
  }

  /** From the events of one moment, and the breakpoints that they tripped. */
  static Landing of(Stop.Reason otherwise, List<Event> events, List<Tripwires.Trip> trips) {
    Event.Returned returned = null;
    for (Event event : events) {
      if (event instanceof Event.Faulted(Fault fault)) {
        return new Landing(Stop.Reason.FAULT, null, fault, List.of(), null, null);
      }
      returned = event instanceof Event.Returned call ? call : returned;
    }
    List<Integer> ids = trips.stream().map(Tripwires.Trip::id).distinct().toList();
    if (trips.isEmpty() || otherwise == Stop.Reason.ENTRY) {
      return new Landing(otherwise, null, null, ids, returned, null);
    }
    return new Landing(
        trips.getFirst().reason(), trips.getFirst().note(), null, ids, returned, null);
  }

  /** With what is left of the motion, or with nothing. */
  public Landing then(@Nullable Sequel rest) {
    return new Landing(reason, note, fault, breakpoints, returned, rest);
  }

  /** With a remark before its note, unless that is empty. */
  public Landing after(String remark) {
    return remark.isEmpty()
        ? this
        : withNote(note == null ? remark : remark + "\n" + note).then(sequel);
  }

  Landing withNote(String text) {
    return new Landing(reason, text, fault, breakpoints, returned, null);
  }

  /** The same place, after a motion that could not be made. */
  public Landing again(String why) {
    return new Landing(
        fault == null ? Stop.Reason.STEP : reason, why, fault, List.of(), returned, null);
  }
}
