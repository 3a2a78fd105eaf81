package cldb.platform.compare;

import cldb.engine.Settings;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.PlainRun;
import cldb.platform.capture.LaunchCopy;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.log.PendingLaunch;
import cldb.platform.report.Reporter;
import cldb.platform.runner.Supervisor;
import cldb.platform.runner.Unattended;
import cldb.platform.spec.ClException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Runs each launch of a host on a copy of its inputs on the engine, and then on the device, up to
 * the first that differs. The host gets the device's results, so gaps do not add up.
 */
public final class HostComparison implements Supervisor {
  private final String deviceName;
  private final Tolerance tolerance;
  private final int shown;
  private final Reporter reporter;
  private final Consumer<String> firstDifference;

  /** For each kernel with a launch that could not be compared, why not. */
  private final Map<String, String> passedOver = new TreeMap<>();

  private volatile boolean hasDiffered;
  private volatile boolean sparesDevice;
  private volatile boolean metFaults;
  private long agreed;
  private long rounded;

  /**
   * A comparison that shows so many elements of each argument.
   *
   * @param reporter hears the engine's faults
   * @param firstDifference hears the report at once, since the host may go on for long
   */
  public HostComparison(
      String deviceName,
      Tolerance tolerance,
      int shown,
      Reporter reporter,
      Consumer<String> firstDifference) {
    this.deviceName = deviceName;
    this.tolerance = tolerance;
    this.shown = shown;
    this.reporter = reporter;
    this.firstDifference = firstDifference;
  }

  @Override
  public boolean wantsEngine(PendingLaunch launch) {
    return sparesDevice || !hasDiffered;
  }

  @Override
  public void onlyDeviceCompiles(PendingLaunch launch) {
    passOver(launch, "only the device can compile it");
  }

  @Override
  public void runOnEngine(PendingLaunch launch) {
    if (!sparesDevice) {
      Optional<LaunchInputs> inputs = inputsOf(launch);
      if (inputs.isEmpty()) {
        launch.runOnDevice();
        return;
      }
      try (LaunchInputs given = inputs.get()) {
        compare(launch, given);
      }
    }
    if (sparesDevice) {
      new Unattended(Settings.defaults(), true, (_, _) -> {}, _ -> {}).runOnEngine(launch);
    }
  }

  private Optional<LaunchInputs> inputsOf(PendingLaunch launch) {
    try {
      return Optional.of(new LaunchInputs(launch.inspect(), launch.program().inputs()));
    } catch (ClException | ResourceException e) {
      passOver(launch, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private void compare(PendingLaunch launch, LaunchInputs inputs) {
    try (FilledLaunch onEngine = inputs.forTheRun()) {
      var run = new PlainRun(onEngine.launch(), Settings.defaults(), _ -> {});
      launch.onCancel(run::cancel);
      long start = System.nanoTime();
      List<FaultCount> faults = run.run();
      RoundingTrials trials = inputs.trials().after(Duration.ofNanos(System.nanoTime() - start));
      reporter.faults(onEngine.launch(), launch.origin().stack(), faults);
      metFaults |= !faults.isEmpty() && reporter.foundErrors();
      if (run.isCancelled()) {
        passOver(launch, "the host ended before it had finished");
      } else if (LaunchComparison.endangerDevice(faults)) {
        sparesDevice = true;
        differ(
            "Mend %s first: it could crash or hang the device. The host goes on, on the engine.\n"
                .formatted(RunVerdict.name(launch)));
      } else {
        launch.runOnDevice();
        judge(
            launch,
            new LaunchComparison(
                onEngine.memories(),
                LaunchCopy.memoriesOf(launch.inspect()),
                tolerance,
                trials,
                shown));
      }
    }
  }

  private synchronized void judge(PendingLaunch launch, LaunchComparison comparison) {
    if (comparison.agrees()) {
      agreed++;
      rounded += comparison.rounded();
      return;
    }
    differ(
        "The engine and '%s' first disagree in %s.\n%s\n%s"
            .formatted(
                deviceName,
                RunVerdict.name(launch),
                comparison.details("engine", "device"),
                "To save it with these inputs, give 'cldb exec' the device and '--capture DIR --capture-launch %d'.\n"
                    .formatted(launch.number())));
  }

  private void differ(String report) {
    hasDiffered = true;
    firstDifference.accept(report);
  }

  private synchronized void passOver(PendingLaunch launch, String reason) {
    passedOver.putIfAbsent(
        launch.kernelName(), "Not compared: %s: %s.\n".formatted(RunVerdict.name(launch), reason));
  }

  /** What is left to say when the host has ended. A run of which nothing was compared fails. */
  public synchronized RunVerdict finish() {
    String gaps = String.join("", passedOver.values());
    if (hasDiffered) {
      return RunVerdict.differs(gaps);
    }
    if (agreed == 0) {
      return RunVerdict.differs(gaps + "No launch was compared.\n");
    }
    return new RunVerdict(
        !metFaults,
        "%sThe engine and '%s' agree on %s%s.\n%s"
            .formatted(
                gaps,
                deviceName,
                RunVerdict.launches(agreed),
                gaps.isEmpty() ? "" : " that could be compared",
                RunVerdict.roundingNote(rounded)));
  }
}
