package cldb.debugger.motion;

import cldb.debugger.Stop;
import cldb.debugger.Way;
import cldb.debugger.breakpoint.LaunchBreakpoints;
import cldb.engine.fault.Fault;
import cldb.engine.replay.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a motion came to rest, and why.
 *
 * @param returned the call that has just returned, if the motion ended there
 * @param sequel if the motion goes on outside this launch; it rests here only if it cannot
 * @param way the origin that has led here
 * @param stayed whether the motion could not be made
 */
public record MotionEnd(
    Stop.Reason reason,
    @Nullable String note,
    @Nullable Fault fault,
    List<Integer> breakpoints,
    Event.@Nullable Returned returned,
    @Nullable RemainingMotion sequel,
    @Nullable Way way,
    boolean stayed) {
  private MotionEnd(
      Stop.Reason reason,
      @Nullable String note,
      @Nullable Fault fault,
      List<Integer> breakpoints,
      Event.@Nullable Returned returned) {
    this(reason, note, fault, breakpoints, returned, null, null, false);
  }

  /** At the end of a way. */
  public static MotionEnd at(Way way) {
    return new MotionEnd(Stop.Reason.JUMP, way.text(), null, List.of(), null, null, way, false);
  }

  public static MotionEnd of(Stop.Reason reason) {
    return new MotionEnd(reason, null, null, List.of(), null);
  }

  public static MotionEnd of(Stop.Reason reason, String note) {
    return new MotionEnd(reason, note, null, List.of(), null);
  }

  /** From the events of one moment, and the breakpoints that they tripped. */
  static MotionEnd of(
      Stop.Reason otherwise, List<Event> events, List<LaunchBreakpoints.Trip> trips) {
    Event.Returned returned = null;
    for (Event event : events) {
      if (event instanceof Event.Faulted(Fault fault)) {
        return new MotionEnd(Stop.Reason.FAULT, null, fault, List.of(), null);
      }
      returned = event instanceof Event.Returned call ? call : returned;
    }
    List<Integer> ids = trips.stream().map(LaunchBreakpoints.Trip::id).distinct().toList();
    if (trips.isEmpty() || otherwise == Stop.Reason.ENTRY) {
      return new MotionEnd(otherwise, null, null, ids, returned);
    }
    return new MotionEnd(trips.getFirst().reason(), trips.getFirst().note(), null, ids, returned);
  }

  /** With what is left of the motion, or with nothing. */
  public MotionEnd then(@Nullable RemainingMotion rest) {
    return new MotionEnd(reason, note, fault, breakpoints, returned, rest, way, stayed);
  }

  /** With a remark before its note, unless that is empty. */
  public MotionEnd after(String remark) {
    String text = note == null ? remark : remark + "\n" + note;
    return remark.isEmpty()
        ? this
        : new MotionEnd(reason, text, fault, breakpoints, returned, sequel, way, stayed);
  }

  MotionEnd withNote(String text) {
    return new MotionEnd(reason, text, fault, breakpoints, returned);
  }

  /** The same stop, when a motion out of the launch has come back to it. */
  public MotionEnd because(String why) {
    return new MotionEnd(reason, why, fault, breakpoints, returned, null, null, true);
  }

  /** The same place, after a motion that could not be made. */
  public MotionEnd again(String why) {
    return new MotionEnd(
        fault == null ? Stop.Reason.STEP : reason,
        why,
        fault,
        List.of(),
        returned,
        null,
        null,
        true);
  }
}
