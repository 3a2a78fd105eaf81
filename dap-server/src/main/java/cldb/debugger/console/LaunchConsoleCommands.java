package cldb.debugger.console;

import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.RunOutline;
import java.util.ArrayList;
import java.util.List;

/** The commands about the launches of a run. */
final class LaunchConsoleCommands {
  private static final int OLDEST_SHOWN = 100;
  private static final int LATEST_SHOWN = 900;

  private LaunchConsoleCommands() {}

  static String list(Console.Call call) {
    String wanted = call.argument();
    RunOutline outline = call.debugger().outline();
    List<String> lines = new ArrayList<>();
    outline.limit().ifPresent(limit -> lines.add("(" + limit + ")"));
    outline.commands().stream()
        .filter(command -> command.holds(wanted))
        .map(
            command ->
                (command.isCurrent() ? "* " : "  ")
                    + (command.launch().isPresent() ? "" : "  ")
                    + command.text())
        .forEach(lines::add);
    int omitted = lines.size() - OLDEST_SHOWN - LATEST_SHOWN;
    if (omitted > 1) {
      List<String> middle = lines.subList(OLDEST_SHOWN, OLDEST_SHOWN + omitted);
      middle.clear();
      middle.add("(" + omitted + " more; :launches TEXT shows only those that hold the text)");
    }
    if (lines.isEmpty()) {
      return wanted.isEmpty()
          ? "no launches or transfers"
          : "nothing holds '" + call.argument() + "'";
    }
    return String.join("\n", lines);
  }

  static String goTo(Console.Call call) {
    if (!call.argument().matches("0*[1-9]\\d{0,17}")) {
      throw new DebugException(
          "'" + call.argument() + "' is not the number of a launch; they count from 1");
    }
    call.debugger().resume(new Motion.ToLaunch(Long.parseLong(call.argument())));
    return "";
  }

  static String reload(Console.Call call) {
    return call.debugger().reload() ? "" : "reloaded; later launches use the new code";
  }
}
