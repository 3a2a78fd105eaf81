package cldb.debugger.session;

import cldb.debugger.Stop;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.RemainingMotion;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.platform.log.PendingLaunch;
import java.util.concurrent.CancellationException;

/** The launch that a run has come to on the engine, with its trips to the past and its reloads. */
final class PresentLaunch {
  private final Run run;
  private final PendingLaunch pending;
  private final Launch given;

  PresentLaunch(Run run, PendingLaunch pending, Launch given) {
    this.run = run;
    this.pending = pending;
    this.given = given;
  }

  /** Throws CancellationException if the launch is cancelled. */
  void runToEnd() {
    Stop.Reason entry = run.takeEntryStop(given.number());
    Arrival arrival =
        entry == null
            ? Arrival.Simple.FIRST_STOP
            : new Arrival.First(entry, run.settings().workItem());
    while (!runsToEnd(arrival)) {
      run.programs().reload();
      run.reports().findings().restart(given.number());
      arrival = Arrival.Simple.FIRST_STOP;
    }
  }

  /** False if it stands at its start again, to be run with new code. */
  private boolean runsToEnd(Arrival first) {
    DebugProgram program = run.programs().load(pending.program()).orElseThrow();
    Kernel kernel = program.program().kernel(pending.kernelName()).orElseThrow();
    var launch = given.withKernel(kernel);
    run.position().history().ifPresent(history -> history.willRun(kernel.program()));
    try (var debugged = DebuggedLaunch.ofThePresent(run, program, launch, pending)) {
      run.setLaunch(debugged);
      pending.onCancel(debugged::cancel);
      if (run.isAbandoned()) {
        throw new CancellationException();
      }
      Exit exit = debugged.stay(first, run.caveat());
      while (exit.sequel() != null && exit.sequel() != RemainingMotion.Simple.RELOAD) {
        NextDestination home = run.position().travel(exit, debugged::isCancelled);
        exit = debugged.stay(home.arrival(), home.remark());
      }
      if (exit.sequel() != null) {
        debugged.discard();
        return false;
      }
      run.position().history().ifPresent(debugged::enterIn);
      if (debugged.isEdited() || run.programs().isReloaded(pending.program())) {
        run.recording().launchWasAltered();
      }
      if (exit.steps()) {
        run.stopInNextLaunch();
      }
      return true;
    } finally {
      run.setLaunch(null);
    }
  }
}
