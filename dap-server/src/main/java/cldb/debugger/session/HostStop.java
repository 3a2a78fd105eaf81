package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Motion;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.motion.Landing;
import cldb.debugger.motion.Sequel;
import cldb.engine.fault.CheckKind;
import cldb.platform.log.Entry;
import cldb.platform.report.Suppression;
import cldb.platform.trace.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stop outside any kernel: at a failed API call, a race of commands or leaks, at a pause, or at a
 * call of the past.
 */
final class HostStop extends HeldStop {
  private final Run run;
  private final LabelFrame frame;
  private final Reason reason;
  private final @Nullable Fault fault;
  private final @Nullable String note;

  private HostStop(Run run, LabelFrame frame, @Nullable Fault fault, @Nullable String note) {
    this(run, frame, fault == null ? Reason.PAUSE : Reason.FAULT, fault, note);
  }

  private HostStop(
      Run run, LabelFrame frame, Reason reason, @Nullable Fault fault, @Nullable String note) {
    super(run.workspace());
    this.run = run;
    this.frame = frame;
    this.reason = reason;
    this.fault = fault;
    this.note = note;
  }

  static HostStop atFailedCall(Run run, Problem problem) {
    var frame =
        new LabelFrame(
            problem.call(),
            () ->
                run.trace()
                    .map(trace -> HostAccount.ofFailedCall(problem, trace))
                    .orElse(problem.message()));
    return new HostStop(
        run,
        frame,
        new Fault(CheckKind.API_ERROR, problem.message(), Suppression.like(problem)),
        null);
  }

  static HostStop atRace(Run run, Problem race) {
    var frame = new LabelFrame(race.call(), () -> HostAccount.of(race.message(), run.trace()));
    return new HostStop(
        run, frame, new Fault(CheckKind.DATA_RACE, race.message(), Suppression.like(race)), null);
  }

  static HostStop atLeaks(Run run, List<Problem> leaks) {
    String message = leaks.stream().map(Problem::message).collect(Collectors.joining("\n"));
    var frame = new LabelFrame(leaks.getFirst().call(), () -> HostAccount.of(message, run.trace()));
    return new HostStop(
        run, frame, new Fault(CheckKind.LEAK, message, Suppression.like(leaks.getFirst())), null);
  }

  static HostStop paused(Run run, boolean onDevice) {
    String note =
        onDevice
            ? "a launch is running on the device, where it cannot stop; the next one will wait"
            : "no kernel is running; the host's next launch will wait";
    var frame =
        new LabelFrame(
            onDevice ? "(on the device)" : "(the host's own code)",
            () -> HostAccount.of(note, run.trace()));
    return new HostStop(run, frame, null, note);
  }

  /** Just after a call of the past has done its work. */
  static HostStop atPastCall(Run run, Entry entry, Landing landing) {
    var frame =
        new LabelFrame(
            entry.origin().call(),
            () -> LaunchList.of(List.of(entry), 0).getFirst().strip() + "\n");
    var stop = new HostStop(run, frame, landing.reason(), null, landing.note());
    stop.setCaller(entry.origin().stack());
    return stop;
  }

  /** The same stop, when a motion has come back to it, with the reason if that has failed. */
  HostStop again(@Nullable String why) {
    var stop = new HostStop(run, frame, reason, fault, why == null ? note : why);
    stop.setCaller(caller());
    return stop;
  }

  @Override
  public Reason reason() {
    return reason;
  }

  @Override
  public Optional<String> note() {
    return Optional.ofNullable(note);
  }

  @Override
  public Optional<Fault> fault() {
    return Optional.ofNullable(fault);
  }

  @Override
  public List<Integer> breakpoints() {
    return List.of();
  }

  @Override
  public DebugThread thread() {
    return ThreadList.HOST;
  }

  @Override
  public StoppedLaunch launch() {
    throw noLaunch();
  }

  @Override
  void check(Motion motion) {
    boolean leadsToALaunch =
        motion instanceof Motion.ToLaunch
            || (Sequel.of(motion).isPresent() && run.chronicle().launchCount() > 0);
    if (!motion.equals(Motion.Simple.CONTINUE) && !Exit.steps(motion) && !leadsToALaunch) {
      throw noLaunch();
    }
  }

  @Override
  List<CallFrame> framesOf(DebugThread thread) {
    return List.of(thread.workItem() == null ? frame : new LabelFrame("(not running)"));
  }

  private static DebugException noLaunch() {
    return new DebugException(
        "this stop is in the host, between launches; step to get into the next one");
  }
}
