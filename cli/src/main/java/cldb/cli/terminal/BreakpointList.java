package cldb.cli.terminal;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.Breakpoints;
import cldb.debugger.DebugException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Breakpoints by gdb's numbers, which stay the same when one is disabled or changed. */
final class BreakpointList {
  private static final int DISABLED = -1;

  /** A breakpoint as typed, and the debugger's id for it. */
  record Entry(int number, BreakpointRequest request, int id) {
    String title() {
      String kind = request.where() instanceof BreakpointRequest.Data ? "Watchpoint" : "Breakpoint";
      return (request.isTemporary() ? "Temporary breakpoint" : kind) + " " + number;
    }
  }

  private final Breakpoints debugger;
  private final Map<Integer, Entry> entries = new TreeMap<>();
  private int lastNumber;
  private boolean hasRun;

  BreakpointList(Breakpoints debugger) {
    this.debugger = debugger;
  }

  int add(BreakpointRequest request) {
    return enter(debugger.add(request));
  }

  /** Numbers the breakpoints that a console command has set, and drops those it has removed. */
  void followConsole() {
    List<Breakpoint> now = debugger.all();
    entries.values().removeIf(entry -> entry.id != DISABLED && stateOf(entry).isEmpty());
    now.stream()
        .filter(breakpoint -> all().stream().noneMatch(entry -> entry.id == breakpoint.id()))
        .forEach(this::enter);
  }

  private int enter(Breakpoint breakpoint) {
    lastNumber++;
    entries.put(lastNumber, new Entry(lastNumber, breakpoint.request(), breakpoint.id()));
    return lastNumber;
  }

  /** Before the first run no breakpoint is bound, and that is not worth a remark. */
  void noteRun() {
    hasRun = true;
  }

  Entry get(int number) {
    Entry entry = entries.get(number);
    if (entry == null) {
      throw new DebugException("there is no breakpoint " + number);
    }
    return entry;
  }

  List<Entry> all() {
    return List.copyOf(entries.values());
  }

  void forget(int number) {
    Entry entry = entries.remove(number);
    if (entry != null) {
      debugger.remove(entry.id);
    }
  }

  void enable(int number, boolean enabled) {
    replace(get(number), get(number).request, enabled);
  }

  void change(int number, UnaryOperator<BreakpointRequest> change) {
    Entry entry = get(number);
    replace(entry, change.apply(entry.request), entry.id != DISABLED);
  }

  boolean anyIsTemporary(List<Integer> ids) {
    return entries.values().stream()
        .anyMatch(entry -> entry.request.isTemporary() && ids.contains(entry.id));
  }

  /** Returns the numbers of those that were asked for at a place, or have moved to its line. */
  List<Integer> numbersAt(BreakpointRequest.Where place) {
    return entries.values().stream()
        .filter(
            entry ->
                entry.request.where().equals(place)
                    || stateOf(entry)
                        .map(Breakpoint::position)
                        .map(at -> new BreakpointRequest.Line(at.source(), at.line(), 0))
                        .filter(place::equals)
                        .isPresent())
        .map(Entry::number)
        .toList();
  }

  /** Returns those that the debugger's ids name. The temporary ones among them are gone now. */
  List<Entry> takeHits(List<Integer> ids) {
    List<Entry> hit = all().stream().filter(entry -> ids.contains(entry.id)).toList();
    hit.stream()
        .filter(entry -> entry.request.isTemporary())
        .forEach(entry -> entries.remove(entry.number));
    return hit;
  }

  /** Says where a breakpoint is, what it waits for, and why it cannot be hit if that is known. */
  String describe(Entry entry) {
    Optional<Breakpoint> state = stateOf(entry);
    BreakpointRequest request = entry.request;
    return entry.title()
        + " "
        + state.map(Breakpoint::place).orElseGet(request::place)
        + optional(" if ", request.condition())
        + optional(", on hits ", request.hitCondition())
        + optional(", logs ", request.logMessage())
        + (entry.id == DISABLED ? " [disabled]" : "")
        + state
            .filter(b -> hasRun && !b.verified())
            .map(b -> optional(": ", b.message()))
            .orElse("");
  }

  private Optional<Breakpoint> stateOf(Entry entry) {
    return debugger.all().stream().filter(b -> b.id() == entry.id).findFirst();
  }

  private void replace(Entry entry, BreakpointRequest request, boolean enabled) {
    int id = enabled ? debugger.add(request).id() : DISABLED;
    debugger.remove(entry.id);
    entries.put(entry.number, new Entry(entry.number, request, id));
  }

  private static String optional(String label, String text) {
    return text.isBlank() ? "" : label + text;
  }
}
