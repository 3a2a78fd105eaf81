package cldb.debugger.console;

import cldb.debugger.DebugException;
import cldb.platform.host.HostSession;
import cldb.platform.trace.ObjectView;
import cldb.platform.trace.Trace;
import cldb.platform.trace.TracedCall;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands about the host and its launches. */
final class HostCommands {
  private static final int CALLS_SHOWN = 50;
  private static final String CAPTURE_FOLDER = "cldb-captures";
  private static final Pattern TRACE_ARGUMENT =
      Pattern.compile("(?:(\\d{1,6})\\b)?\\s*(.*)", Pattern.DOTALL);

  private HostCommands() {}

  static String capture(Console.Call call) {
    String folder =
        call.argument().isEmpty()
            ? CAPTURE_FOLDER
            : call.argument().replaceFirst("^\"(.*)\"$", "$1");
    try {
      return "saved " + call.debugger().stop().launch().capture(Path.of(folder), call.task());
    } catch (InvalidPathException e) {
      throw new DebugException("'" + folder + "' is not a path", e);
    }
  }

  static String trace(Console.Call call) {
    var argument = TRACE_ARGUMENT.matcher(call.argument()).results().findFirst().orElseThrow();
    int count = argument.group(1) == null ? CALLS_SHOWN : Integer.parseInt(argument.group(1));
    Trace.Page page = host(call).trace().page(argument.group(2), false, -count, count);
    int earlier = page.matching() - page.calls().size();
    String calls = lines(page.calls().stream().map(TracedCall::text), "no calls");
    return earlier == 0
        ? calls
        : "(" + earlier + " earlier calls; :trace COUNT shows more)\n" + calls;
  }

  static String objects(Console.Call call) {
    var indents = new HashMap<@Nullable String, String>();
    var lines = new ArrayList<String>();
    for (ObjectView object : host(call).objects()) {
      String indent = indents.getOrDefault(object.parent(), "");
      indents.put(object.id(), indent + "  ");
      lines.add(indent + object.text());
    }
    return lines(lines.stream(), "no objects");
  }

  static String problems(Console.Call call) {
    return lines(
        host(call).problems().stream()
            .map(
                problem ->
                    "#"
                        + problem.callNumber()
                        + " "
                        + problem.message()
                        + (problem.count() > 1 ? " (" + problem.count() + " times)" : "")
                        + problem.place().map(place -> "\n  " + place).orElse("")),
        "no problems");
  }

  private static HostSession host(Console.Call call) {
    return call.debugger()
        .host()
        .orElseThrow(
            () -> new DebugException("there is no host program, so there are no API calls"));
  }

  private static String lines(Stream<String> lines, String ifNone) {
    String text = lines.collect(Collectors.joining("\n"));
    return text.isEmpty() ? ifNone : text;
  }
}
