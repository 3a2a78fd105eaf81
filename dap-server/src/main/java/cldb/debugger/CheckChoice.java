package cldb.debugger;

import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.Spots;
import cldb.frontend.source.Span;
import cldb.platform.report.AllChecks;
import cldb.platform.report.HostCheck;
import cldb.platform.report.Suppression;
import cldb.platform.report.Suppressions;
import cldb.platform.trace.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the user wants of each check. A check stops, or is off, or else is reported if it is on by
 * default. The choice outlasts a run. Safe for any thread.
 */
public final class CheckChoice {
  /** What a check does with a fault: it stops, it reports, it looks at a part, or nothing. */
  public enum State {
    ON,
    REPORTED,
    IN_SPOTS,
    OFF;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final List<Suppression> ignored = new ArrayList<>();
  private List<Suppression> ofFile = List.of();
  private Set<Check> filters = AllChecks.defaults();
  private volatile Set<Check> stopping = Set.copyOf(filters);
  private volatile Set<Check> off = Set.of();
  private volatile Suppressions suppressions = Suppressions.NONE;

  /** The checks that stop. At first they are the default ones. */
  public Set<Check> stopping() {
    return stopping;
  }

  /** The checks that say nothing. */
  public Set<Check> off() {
    return off;
  }

  /** What a check does just now. */
  public State stateOf(Check kind) {
    if (stopping.contains(kind)) {
      return State.ON;
    }
    if (off.contains(kind)) {
      return State.OFF;
    }
    boolean inSpots = Spots.KINDS.contains(kind) && !off.contains(CheckKind.SPOT_CHECK);
    return kind.isOnByDefault() ? State.REPORTED : inSpots ? State.IN_SPOTS : State.OFF;
  }

  /** The checks that a kernel must run with, to stop or to be reported. */
  public synchronized Set<CheckKind> inKernels() {
    Set<Check> kinds = AllChecks.defaults();
    kinds.removeAll(off);
    kinds.addAll(stopping);
    return AllChecks.ofKernels(kinds);
  }

  /**
   * Takes an editor's exception filters. It sends them all when one changes, so those that have not
   * changed leave what {@link #turn} has done.
   */
  public synchronized void setFilters(Set<Check> ticked) {
    for (Check kind : AllChecks.LIST) {
      if (ticked.contains(kind) != filters.contains(kind)) {
        stopping = with(stopping, kind, ticked.contains(kind));
        off = with(off, kind, false);
      }
    }
    filters = Set.copyOf(ticked);
  }

  /** Makes a check stop, or say nothing. */
  public synchronized void turn(Check kind, boolean on) {
    stopping = with(stopping, kind, on);
    off = with(off, kind, !on);
  }

  /** Replaces the rules of the file of suppressions. */
  public synchronized void setSuppressions(List<Suppression> rules) {
    ofFile = List.copyOf(rules);
    joinRules();
  }

  /** Adds a rule for the rest of the session. */
  public synchronized void ignore(Suppression rule) {
    ignored.add(rule);
    joinRules();
  }

  public boolean silences(Fault fault) {
    return isOffInKernels(fault.kind()) || suppressions.covers(fault);
  }

  /** Whether every fault of this kind that a kernel has at this place is silenced. */
  public boolean silences(CheckKind kind, String kernel, Span span) {
    return isOffInKernels(kind) || suppressions.covers(kind, kernel, span);
  }

  public boolean silences(Problem problem) {
    return switch (problem.kind()) {
      case INTERNAL_ERROR -> false;
      case LEAK -> !stopping.contains(HostCheck.LEAK) || suppressions.covers(problem);
      case RACE -> off.contains(CheckKind.DATA_RACE) || suppressions.covers(problem);
      case FAILED_CALL, WARNING ->
          off.contains(HostCheck.API_ERROR) || suppressions.covers(problem);
    };
  }

  /** A launch that has begun still holds the checks of a {@code spot-check} that is turned off. */
  private boolean isOffInKernels(CheckKind kind) {
    return off.contains(kind)
        || (Spots.KINDS.contains(kind)
            && off.contains(CheckKind.SPOT_CHECK)
            && !stopping.contains(kind));
  }

  private void joinRules() {
    suppressions = new Suppressions(Stream.concat(ofFile.stream(), ignored.stream()).toList());
  }

  private static Set<Check> with(Set<Check> kinds, Check kind, boolean present) {
    Set<Check> changed = new HashSet<>(kinds);
    if (present) {
      changed.add(kind);
    } else {
      changed.remove(kind);
    }
    return Set.copyOf(changed);
  }
}
