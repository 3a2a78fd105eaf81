package cldb.debugger.console;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.WorkItems;
import cldb.engine.fault.WorkItemId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** The commands that look at, or go to, other work-items. */
final class WorkItemCommands {
  private WorkItemCommands() {}

  static String focus(Console.Call call) {
    call.debugger().resume(new Motion.Focus(WorkItems.parse(call.argument())));
    return "";
  }

  static String origin(Console.Call call) {
    call.debugger().resume(new Motion.Origin(placeOf(call)));
    return "";
  }

  private static DataPlace placeOf(Console.Call call) {
    return call.frame()
        .evaluate(call.argument())
        .place()
        .orElseThrow(
            () ->
                new DebugException(
                    "'" + call.argument() + "' is not stored anywhere, so nothing wrote it"));
  }

  static String writer(Console.Call call) {
    DataPlace place = placeOf(call);
    Optional<Motion> back = call.debugger().stop().launch().toWriter(place, call.task());
    back.ifPresent(call.debugger()::resume);
    return back.isPresent() ? "" : place.neverStored();
  }

  static String until(Console.Call call) {
    if (!call.argument().isEmpty()) {
      return advance(call);
    }
    call.debugger().resume(Motion.Simple.LATER_LINE);
    return "";
  }

  static String advance(Console.Call call) {
    int frame = Math.max(0, call.debugger().stop().frames().indexOf(call.frame()));
    call.debugger().resume(new Motion.Advance(call.place(call.argument()), frame));
    return "";
  }

  static String across(Console.Call call) {
    Stop stop = call.debugger().stop();
    List<StoppedLaunch.Row> rows = stop.launch().across(call.argument(), call.frame(), call.task());
    int width = Math.max("work-item".length(), rows.getLast().workItem().toString().length());
    String format = "%s %-" + width + "s  %s";
    var table = new StringJoiner("\n").add(format.formatted(" ", "work-item", call.argument()));
    for (StoppedLaunch.Row row : rows) {
      String mark = row.workItem().equals(stop.thread().workItem()) ? "*" : " ";
      table.add(
          format.formatted(
              mark, row.workItem(), Objects.requireNonNullElse(row.value(), "(never comes here)")));
    }
    return table.toString();
  }

  static String pin(Console.Call call, boolean pinned) {
    WorkItemId workItem =
        call.argument().isEmpty()
            ? call.debugger().stop().thread().workItem()
            : WorkItems.parse(call.argument());
    if (workItem == null) {
      throw new DebugException("no work-item is stopped; name one");
    }
    call.debugger().pin(workItem, pinned);
    return (pinned ? "pinned" : "unpinned") + " work-item " + workItem;
  }
}
