package cldb.debugger.breakpoint;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.Breakpoints;
import cldb.debugger.CheckChoice;
import cldb.debugger.DataPlace;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.value.DataPlaces;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.fault.Check;
import cldb.engine.fault.WorkItemId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the breakpoints, binds them to each program that is built, and tells how they stand. */
public final class BreakpointTable implements Breakpoints {
  private final Consumer<DebugEvent> events;
  private final DataPlaces places;
  private final Map<Integer, BreakpointEntry> entries = new LinkedHashMap<>();
  private final Set<DebugProgram> programs = new LinkedHashSet<>();
  private final CheckChoice checkChoice = new CheckChoice();
  private volatile long version;
  private int lastId;

  /** Whether this run has had a program that a new breakpoint is not bound to. */
  private boolean lacksPrograms;

  public BreakpointTable(Consumer<DebugEvent> events, DataPlaces places) {
    this.events = events;
    this.places = places;
  }

  @Override
  public Breakpoint add(BreakpointRequest request) {
    return replace(_ -> false, List.of(request)).getFirst();
  }

  @Override
  public synchronized boolean remove(int id) {
    version = version + 1;
    return entries.remove(id) != null;
  }

  @Override
  public synchronized List<Breakpoint> replace(
      Predicate<BreakpointRequest.Where> group, List<BreakpointRequest> requests) {
    var old =
        new ArrayList<>(
            entries.values().stream()
                .filter(entry -> !entry.request.isTemporary() && group.test(entry.request.where()))
                .toList());
    var wanted = new ArrayList<BreakpointEntry>();
    for (BreakpointRequest request : requests) {
      BreakpointEntry entry =
          old.stream()
              .filter(kept -> kept.request.equals(request))
              .findFirst()
              .orElseGet(() -> newEntry(request));
      old.remove(entry);
      entry.unbind();
      retireIfStale(entry);
      entries.put(entry.id, entry);
      wanted.add(entry);
    }
    old.forEach(entry -> entries.remove(entry.id));
    programs.forEach(program -> bind(wanted, program));
    version = version + 1;
    // A file that was just saved is most often about to be restarted or reloaded.
    return wanted.stream().map(entry -> tell(entry, entry.status(null), entry.outdated)).toList();
  }

  @Override
  public synchronized List<Breakpoint> all() {
    return entries.values().stream().map(entry -> Objects.requireNonNull(entry.announced)).toList();
  }

  @Override
  public CheckChoice checkChoice() {
    return checkChoice;
  }

  @Override
  public synchronized List<Position> locations(Source source, int firstLine, int lastLine) {
    return programs.stream()
        .flatMap(program -> new Binder(program).positionsIn(source).stream())
        .filter(at -> at.line() >= firstLine && at.line() <= lastLine)
        .distinct()
        .toList();
  }

  @Override
  public synchronized DataPlace place(String id) {
    for (BreakpointEntry entry : entries.values()) {
      if (entry.request.where() instanceof BreakpointRequest.Data data
          && data.place().id().equals(id)) {
        return data.place();
      }
    }
    return places
        .find(id)
        .orElseThrow(() -> new DebugException("'" + id + "' names no place of this session"));
  }

  /** The checks that stop. */
  public Set<Check> checks() {
    return checkChoice.stopping();
  }

  /** Changes whenever the breakpoints do, so that a running launch can arm itself anew. */
  public long version() {
    return version;
  }

  public synchronized boolean isEmpty() {
    return entries.isEmpty();
  }

  public synchronized boolean canStopIn(
      DebugProgram program, Kernel kernel, ChosenLaunches launch) {
    return entries.values().stream().anyMatch(entry -> entry.canStopIn(program, kernel, launch));
  }

  /** Removes the temporary ones among those that have stopped. */
  public synchronized void removeTemporary(List<Integer> ids) {
    if (entries.values().removeIf(entry -> entry.request.isTemporary() && ids.contains(entry.id))) {
      version = version + 1;
    }
  }

  /** Notes a launch, and tells whether it {@link #canStopIn can stop}. */
  public synchronized boolean offerLaunch(
      DebugProgram program, Kernel kernel, ChosenLaunches launch) {
    entries.values().forEach(entry -> entry.noteLaunch(program, kernel));
    return canStopIn(program, kernel, launch);
  }

  /** Begins a run, in which no program has been built. */
  public synchronized void startRun() {
    programs.clear();
    lacksPrograms = false;
    places.startRun();
    entries.values().forEach(BreakpointEntry::reset);
    entries.values().forEach(this::retireIfStale);
    announceChanges();
  }

  public synchronized void addProgram(DebugProgram program) {
    programs.add(program);
    bind(entries.values(), program);
    announceChanges();
  }

  /** Notes a program that is built, but will be added only if a launch of it may stop. */
  public synchronized void postponeProgram() {
    lacksPrograms = true;
  }

  public synchronized void removeProgram(DebugProgram program) {
    lacksPrograms = true;
    programs.remove(program);
    entries.values().forEach(entry -> entry.release(program));
  }

  /** Says why each breakpoint that had no chance in this run had none. */
  public synchronized void explainMisses(boolean usedPlatform) {
    announceOutdated();
    for (BreakpointEntry entry : entries.values()) {
      announce(entry, entry.status(Reasons.neverHeld(entry, usedPlatform)));
    }
  }

  /**
   * The breakpoints that a launch can hit.
   *
   * @param chosen the work-item of the launch configuration
   * @param focused the work-item of the latest stop
   */
  public synchronized List<Armed> arm(
      DebugProgram program,
      Launch launch,
      @Nullable WorkItemId chosen,
      @Nullable WorkItemId focused) {
    var armed = new ArrayList<Armed>();
    for (BreakpointEntry entry : entries.values()) {
      BreakpointRequest request = entry.request;
      if (request.where()
          instanceof BreakpointRequest.Data(WatchedPlace place, boolean reads, boolean writes)) {
        place
            .in(launch, reads, writes)
            .filter(_ -> !entry.isDefective())
            .ifPresent(
                watch ->
                    armed.add(new Armed.OnData(entry.id, request, place, watch, entry.hits())));
      } else {
        WorkItemId only = chosen;
        if (request.mode() == BreakpointRequest.Mode.FOCUSED_WORK_ITEM) {
          only =
              Objects.requireNonNullElse(
                  focused != null ? focused : chosen, launch.range().workItem(0, 0));
        }
        entry
            .arm(program, launch, only)
            .ifPresent(probe -> armed.add(new Armed.OnCode(entry.id, request, probe)));
      }
    }
    announceOutdated();
    announceChanges();
    return armed;
  }

  private BreakpointEntry newEntry(BreakpointRequest request) {
    var entry = new BreakpointEntry(++lastId, request);
    entry.late = lacksPrograms;
    return entry;
  }

  private static void bind(Collection<BreakpointEntry> which, DebugProgram program) {
    var binder = new Binder(program);
    which.forEach(entry -> entry.bind(program, binder.bind(entry.request)));
  }

  private void retireIfStale(BreakpointEntry entry) {
    if (entry.request.where() instanceof BreakpointRequest.Data data
        && !places.isOfThisRun(data.place())) {
      entry.retire();
    }
  }

  private void announceChanges() {
    entries.values().forEach(entry -> announce(entry, entry.status(null)));
  }

  private void announceOutdated() {
    for (BreakpointEntry entry : entries.values()) {
      Breakpoint told = entry.announced;
      if (entry.owesAnnouncement && told != null && !told.verified()) {
        say(told);
      }
      entry.owesAnnouncement = false;
    }
  }

  private void announce(BreakpointEntry entry, Breakpoint status) {
    if (!status.equals(entry.announced)) {
      events.accept(new DebugEvent.BreakpointChanged(tell(entry, status, false)));
    }
  }

  /** Notes what the user now knows, and says on the console when a new reason has come up. */
  private Breakpoint tell(BreakpointEntry entry, Breakpoint status, boolean later) {
    Breakpoint before = entry.announced;
    entry.announced = status;
    if (Reasons.isNews(before, status)) {
      entry.owesAnnouncement = later;
      if (!later) {
        say(status);
      }
    }
    return status;
  }

  private void say(Breakpoint status) {
    events.accept(new DebugEvent.Output(DebugEvent.Channel.CONSOLE, Reasons.announcement(status)));
  }
}
