package cldb.debugger.session;

import cldb.platform.trace.Problem;
import cldb.platform.trace.Trace;
import cldb.platform.trace.TracedCall;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What a stop in the host shows in place of source code for the API call. */
final class HostAccount {
  private static final int CALLS_SHOWN = 20;

  private HostAccount() {}

  /** The call with an argument on each line, why it failed, and the calls that led to it. */
  static String ofFailedCall(Problem problem, Trace trace) {
    int index = trace.indexOf(problem.callNumber());
    if (index < 0) {
      return problem.message() + "\n";
    }

    int first = Math.max(0, index - CALLS_SHOWN);
    List<TracedCall> calls = trace.page("", false, first, index - first + 1).calls();
    var call = new StringJoiner(",\n    ", problem.call() + "(\n    ", ")");
    calls.getLast().args().forEach((name, value) -> call.add(name + " = " + value));
    return "%s\n\nreturned %s: %s\n%s"
        .formatted(
            call,
            problem.result(),
            problem.explanation(),
            listed("The calls before it", calls.subList(0, calls.size() - 1)));
  }

  /** A sentence, and the latest calls if there is a host. */
  static String of(String sentence, Optional<Trace> trace) {
    return sentence
        + "\n"
        + trace
            .map(calls -> calls.page("", false, -CALLS_SHOWN, CALLS_SHOWN).calls())
            .map(calls -> listed("The host's latest calls", calls))
            .orElse("");
  }

  /** An editor would take a number such as #123 for a colour. */
  private static String listed(String heading, List<TracedCall> calls) {
    return calls.isEmpty()
        ? ""
        : calls.stream()
            .map(call -> call.text().replaceFirst("^#", ""))
            .collect(Collectors.joining("\n", "\n" + heading + ", oldest first:\n\n", "\n"));
  }
}
