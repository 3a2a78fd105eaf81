package cldb.cli.terminal;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.console.Locations;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Setting, changing and listing breakpoints and watchpoints. */
record BreakVerbs(Session session, BreakpointList breakpoints, Locations locations) {
  List<Verb> verbs() {
    return List.of(
        Verb.of(
            "break [LOCATION] [if CONDITION]",
            "b br",
            "Stop at a line or function; @(x,y,z) in a condition is one work-item",
            rest -> set(rest, BreakpointRequest::new)),
        Verb.of(
            "tbreak [LOCATION] [if CONDITION]",
            "tb",
            "Stop once",
            rest -> set(rest, BreakpointRequest::temporary)),
        Verb.of("log LOCATION TEXT", "", "Print text with {expressions}, and go on", this::log),
        watch("watch", "Stop at a write to a variable, or to N elements", false, true),
        watch("rwatch", "Stop at a read", true, false),
        watch("awatch", "Stop at a read or a write", true, true),
        Verb.of("condition N [CONDITION]", "", "Change a breakpoint's condition", this::condition),
        Verb.of("ignore N COUNT", "", "Pass a breakpoint's first hits in a launch", this::ignore),
        Verb.of(
            "delete [N...]", "d", "Remove breakpoints", rest -> each(rest, breakpoints::forget)),
        Verb.of("clear [LOCATION]", "", "Remove the breakpoints at a place", this::clear),
        Verb.of(
            "disable [N...]",
            "dis",
            "Turn breakpoints off",
            rest -> each(rest, number -> breakpoints.enable(number, false))),
        Verb.of(
            "enable [N...]",
            "",
            "Turn breakpoints on",
            rest -> each(rest, number -> breakpoints.enable(number, true))));
  }

  void list() {
    if (breakpoints.all().isEmpty()) {
      session.say("There are no breakpoints.");
    }
    breakpoints.all().forEach(entry -> session.say(breakpoints.describe(entry)));
  }

  private void set(
      String rest, BiFunction<BreakpointRequest.Where, String, BreakpointRequest> kind) {
    var typed = Locations.Conditional.parse(rest);
    report(breakpoints.add(kind.apply(place(typed.subject()), typed.condition())));
  }

  private BreakpointRequest.Where place(String location) {
    return locations.parse(location, session.frameIfStopped());
  }

  private void log(String rest) {
    String[] parts = firstWord(rest);
    if (parts[1].isEmpty()) {
      throw new DebugException("write a place and a text, such as: log 12 sum is {sum}");
    }
    report(
        breakpoints.add(
            new BreakpointRequest(
                place(parts[0]), "", "", parts[1], BreakpointRequest.Mode.ANY_WORK_ITEM)));
  }

  private Verb watch(String name, String help, boolean reads, boolean writes) {
    return Verb.of(
        name + " LVALUE[@N] [if CONDITION]",
        "",
        help,
        rest -> {
          var typed = Locations.Conditional.parse(rest);
          DataPlace place =
              session
                  .frame()
                  .evaluate(typed.subject())
                  .placeToWatch()
                  .orElseThrow(
                      () -> new DebugException("'" + typed.subject() + "' is stored nowhere"));
          var where = new BreakpointRequest.Data(place, reads, writes);
          report(breakpoints.add(new BreakpointRequest(where, typed.condition())));
        });
  }

  private void condition(String rest) {
    String[] parts = firstWord(rest);
    int number = Verbs.number(parts[0], 0);
    breakpoints.change(
        number,
        old ->
            new BreakpointRequest(
                old.where(), parts[1], old.hitCondition(), old.logMessage(), old.mode()));
    report(number);
  }

  private void ignore(String rest) {
    String[] parts = firstWord(rest);
    int number = Verbs.number(parts[0], 0);
    int count = Verbs.number(parts[1], 0);
    String hits = count == 0 ? "" : ">" + count;
    breakpoints.change(
        number,
        old ->
            new BreakpointRequest(
                old.where(), old.condition(), hits, old.logMessage(), old.mode()));
    report(number);
  }

  private void report(int number) {
    session.say(breakpoints.describe(breakpoints.get(number)));
  }

  private void clear(String location) {
    List<Integer> numbers = breakpoints.numbersAt(place(location));
    if (numbers.isEmpty()) {
      throw new DebugException("there is no breakpoint there");
    }
    for (int number : numbers) {
      breakpoints.forget(number);
      session.say("Deleted breakpoint " + number);
    }
  }

  private void each(String numbers, IntConsumer action) {
    List<BreakpointList.Entry> chosen =
        numbers.isEmpty()
            ? breakpoints.all()
            : Arrays.stream(numbers.split("\\s+")).flatMap(this::numbered).distinct().toList();
    chosen.forEach(entry -> action.accept(entry.number()));
  }

  /** Reads {@code 3}, or a range such as {@code 2-5}, which may have gaps. */
  private Stream<BreakpointList.Entry> numbered(String word) {
    String[] ends = word.split("-", 2);
    int first = Verbs.number(ends[0], 0);
    if (ends.length == 1) {
      return Stream.of(breakpoints.get(first));
    }
    int last = Verbs.number(ends[1], first);
    return breakpoints.all().stream().filter(it -> it.number() >= first && it.number() <= last);
  }

  private static String[] firstWord(String text) {
    String[] parts = text.split("\\s+", 2);
    return new String[] {parts[0], parts.length > 1 ? parts[1] : ""};
  }
}
