package cldb.debugger.session;

import cldb.debugger.CheckChoice;
import cldb.debugger.DebugEvent;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.fault.Check;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.platform.report.AllChecks;
import cldb.platform.report.LoggedOutput;
import cldb.platform.report.Reporter;
import cldb.platform.stack.HostStack;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one run says on the console without stopping, each thing once. */
final class Reports {
  private static final int MAX_NOTES = 1000;

  private final Workspace workspace;
  private final Reporter reporter;
  private final @Nullable Reporter collector;
  private final Set<String> noted = ConcurrentHashMap.newKeySet();
  private final SpotStops spotStops = new SpotStops();
  private final Findings findings;
  private volatile boolean faulted;
  private volatile boolean spotted;

  Reports(Workspace workspace, @Nullable Reporter collector) {
    this.collector = collector;
    this.workspace = workspace;
    this.findings = new Findings(workspace.events());
    this.reporter =
        new Reporter(
            Set.copyOf(AllChecks.LIST), text -> workspace.print(DebugEvent.Channel.STDERR, text));
  }

  SpotStops spotStops() {
    return spotStops;
  }

  Findings findings() {
    return findings;
  }

  void noteOnce(String text) {
    if (noted.size() < MAX_NOTES && noted.add(text)) {
      workspace.note(text);
    }
  }

  LaunchOutput output(Consumer<byte[]> printf) {
    return new LoggedOutput(printf, this::noteOnce);
  }

  /** Reports the faults of a launch, but not what the user has seen as stops. */
  void faults(Launch launch, DebugProgram program, List<FaultCount> faults, Set<Check> stopping) {
    CheckChoice choice = workspace.breakpoints().checkChoice();
    List<FaultCount> heard =
        faults.stream().filter(counted -> !choice.silences(counted.first())).toList();
    if (!heard.isEmpty()) {
      faulted = true;
      heard.forEach(counted -> findings.add(launch.number(), counted.first(), program));
      spotted |=
          heard.stream()
              .map(counted -> counted.first().kind())
              .anyMatch(kind -> Spots.KINDS.contains(kind) && !choice.stopping().contains(kind));
      HostStack host = workspace.threads().launchStacks().of(launch.number());
      Optional.ofNullable(collector).ifPresent(all -> all.faults(launch, host, heard));
      reporter.faults(
          launch,
          host,
          heard.stream()
              .filter(
                  counted ->
                      !stopping.contains(counted.first().kind())
                          && !spotStops.hasStoppedAt(counted.first()))
              .toList());
    }
  }

  /** The engine counts a fault once it has gone past it, and a user may quit before that. */
  void stoppedAt(Launch launch, DebugProgram program, Fault fault) {
    spotStops.stoppedAt(fault);
    faults(launch, program, List.of(new FaultCount(fault, 0)), Set.of(fault.kind()));
  }

  boolean hasFaults() {
    return faulted;
  }

  void finish() {
    reporter.finish();
    if (spotted) {
      noteOnce(
          Reporter.ONLY_SPOTS
              + "turn on data-race and uninitialized, by their boxes or with :check");
    }
  }
}
