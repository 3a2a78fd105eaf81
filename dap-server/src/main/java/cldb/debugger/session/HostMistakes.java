package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.platform.hazards.Depth;
import cldb.platform.report.HostCheck;
import cldb.platform.trace.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells of the mistakes of a host, live or recorded, and stops at them. Safe for any thread. */
final class HostMistakes {
  private final Run run;
  private final Workspace workspace;
  private final List<Problem> leaks = new CopyOnWriteArrayList<>();

  HostMistakes(Run run) {
    this.run = run;
    this.workspace = run.workspace();
  }

  /** How hard a check looks between commands just now. */
  Depth depthOf(CheckKind kind) {
    Set<Check> off = workspace.breakpoints().checkChoice().off();
    if (run.checks().contains(kind)) {
      return Depth.FULL;
    }
    return off.contains(kind) || off.contains(CheckKind.SPOT_CHECK) ? Depth.OFF : Depth.SPOTS;
  }

  void report(Problem problem) {
    if (workspace.breakpoints().checkChoice().silences(problem)) {
      return;
    }
    Optional.ofNullable(run.settings().reporter()).ifPresent(reporter -> reporter.problem(problem));
    if (problem.kind() == Problem.Kind.LEAK) {
      if (run.checks().contains(HostCheck.LEAK)) {
        workspace.note(DebugEvent.Channel.PREVIEW, problem.placedMessage());
        leaks.add(problem);
      }
      return;
    }
    run.reports().findings().add(problem);
    if (problem.kind() == Problem.Kind.RACE) {
      race(problem);
      return;
    }
    boolean stops =
        problem.kind() == Problem.Kind.FAILED_CALL && run.checks().contains(HostCheck.API_ERROR);
    if (problem.count() == 1) {
      workspace.note(
          stops ? DebugEvent.Channel.PREVIEW : DebugEvent.Channel.CONSOLE, problem.placedMessage());
    }
    if (stops) {
      hold(HostStop.atFailedCall(run, problem), problem);
    }
  }

  /** Only the first race at a place stops, and none of a process that is gone. */
  private void race(Problem problem) {
    if (problem.count() > 1) {
      return;
    }
    boolean stops =
        !problem.isOfUnfinishedWork()
            && (run.checks().contains(CheckKind.DATA_RACE)
                || run.checks().contains(CheckKind.SPOT_CHECK));
    workspace.note(
        stops ? DebugEvent.Channel.PREVIEW : DebugEvent.Channel.CONSOLE, problem.message());
    if (stops) {
      hold(HostStop.atRace(run, problem), problem);
    }
  }

  private void hold(HostStop stop, Problem problem) {
    stop.setCaller(problem.stack());
    run.holdHost(stop);
  }

  /** The process is gone, but its trace can still be looked at. */
  void stopAtLeaks() {
    if (!leaks.isEmpty()) {
      run.abandonStops();
      hold(HostStop.atLeaks(run, leaks), leaks.getFirst());
    }
  }
}
