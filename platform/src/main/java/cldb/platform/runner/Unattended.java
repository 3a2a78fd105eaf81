package cldb.platform.runner;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.FaultCount;
import cldb.engine.run.PlainRun;
import cldb.platform.log.PendingLaunch;
import cldb.platform.profile.MixedBuild;
import cldb.platform.report.LoggedOutput;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Runs launches to their end with no stop. One that is cancelled tells of its faults so far, and
 * then throws {@link CancellationException}.
 *
 * @param prefersEngine whether launches run on the engine even beside a real device
 * @param faults hears what each launch on the engine has met
 * @param notes hears remarks for the user, with their repeats
 */
public record Unattended(
    Settings settings,
    boolean prefersEngine,
    BiConsumer<Launch, List<FaultCount>> faults,
    Consumer<String> notes)
    implements Supervisor {
  @Override
  public boolean wantsEngine(PendingLaunch launch) {
    return prefersEngine;
  }

  @Override
  public void runOnEngine(PendingLaunch pending) {
    MixedBuild.warning(pending.program().compilation()).ifPresent(notes);
    pending.runOnEngine(
        launch -> {
          var run = new PlainRun(launch, settings, new LoggedOutput(pending::print, notes));
          pending.onCancel(run::cancel);
          faults.accept(launch, run.run());
          if (run.isCancelled()) {
            throw new CancellationException();
          }
        });
  }

  @Override
  public void onlyDeviceCompiles(PendingLaunch launch) {
    notes.accept(
        "only the device can compile kernel '"
            + launch.kernelName()
            + "', so it runs there unchecked");
  }
}
