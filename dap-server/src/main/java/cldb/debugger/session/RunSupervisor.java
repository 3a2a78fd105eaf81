package cldb.debugger.session;

import cldb.debugger.breakpoint.BreakpointTable;
import cldb.debugger.breakpoint.ChosenLaunches;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.platform.device.DriverOutput;
import cldb.platform.log.PendingLaunch;
import cldb.platform.report.AllChecks;
import cldb.platform.runner.Supervisor;
import cldb.platform.runner.Unattended;
import java.util.Set;

/** Brings the launches that may stop to the engine, and runs them under the debugger. */
record RunSupervisor(Run run) implements Supervisor {
  @Override
  public boolean wantsEngine(PendingLaunch launch) {
    return !run.settings().noDebug()
        && run.betweenStops(
            () ->
                canStop(launch)
                    || run.programs().isReloaded(launch.program())
                    || staysOnEngine(launch));
  }

  @Override
  public void runOnEngine(PendingLaunch launch) {
    if (run.settings().noDebug()) {
      Reports reports = run.reports();
      new Unattended(
              new Settings(CheckKind.defaults(), run.settings().tier())
                  .without(AllChecks.ofKernels(run.workspace().breakpoints().checkChoice().off())),
              true,
              (faulted, faults) ->
                  reports.faults(
                      faulted,
                      run.programs().load(launch.program()).orElseThrow(),
                      faults,
                      Set.of()),
              reports::noteOnce)
          .runOnEngine(launch);
    } else {
      run.onEngine(launch);
    }
  }

  @Override
  public void onlyDeviceCompiles(PendingLaunch launch) {
    run.programs().load(launch.program());
  }

  @Override
  public void runOnDevice(PendingLaunch launch) {
    // Through the host's own stream, what a kernel prints keeps its place among the host's lines.
    run.onDevice(() -> DriverOutput.collectDuring(launch::runOnDevice, launch::print));
  }

  /** No call brings a program's variables back from a device, and a later launch may stop. */
  private boolean staysOnEngine(PendingLaunch launch) {
    boolean stays = launch.program().keepsVariables();
    if (stays) {
      run.reports()
          .noteOnce(
              "kernel '"
                  + launch.kernelName()
                  + "' runs on the engine, which holds its program's global variables");
    }
    return stays;
  }

  private boolean canStop(PendingLaunch launch) {
    BreakpointTable breakpoints = run.workspace().breakpoints();
    return run.wantsLaunch(launch.number())
        || (!breakpoints.isEmpty()
            && !run.position().isBeforeGoal(launch.number())
            && run.programs()
                .load(launch.program())
                .filter(
                    program ->
                        breakpoints.offerLaunch(
                            program,
                            program.program().kernel(launch.kernelName()).orElseThrow(),
                            new ChosenLaunches(launch.number(), launch.nth())))
                .isPresent());
  }
}
