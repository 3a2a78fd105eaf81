package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Motion;
import cldb.debugger.QueuedCommand;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.motion.MotionEnd;
import cldb.debugger.motion.RemainingMotion;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.platform.log.Entry;
import cldb.platform.report.HostCheck;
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
  private final @Nullable Fault fault;

  private HostStop(Run run, LabelFrame frame, @Nullable Fault fault, MotionEnd end) {
    super(run.workspace(), end);
    this.run = run;
    this.frame = frame;
    this.fault = fault;
  }

  private static HostStop atFault(
      Run run, LabelFrame frame, Check kind, String message, Problem problem) {
    var fault = new Fault(kind, message, Suppression.like(problem), null);
    return new HostStop(run, frame, fault, MotionEnd.of(Reason.FAULT));
  }

  static HostStop atFailedCall(Run run, Problem problem) {
    var frame =
        new LabelFrame(
            problem.call(),
            () ->
                run.trace()
                    .map(trace -> HostAccount.ofFailedCall(problem, trace))
                    .orElse(problem.message()));
    return atFault(run, frame, HostCheck.API_ERROR, problem.message(), problem);
  }

  static HostStop atRace(Run run, Problem race) {
    var frame = new LabelFrame(race.call(), () -> HostAccount.of(race.message(), run.trace()));
    return atFault(run, frame, CheckKind.DATA_RACE, race.message(), race);
  }

  static HostStop atLeaks(Run run, List<Problem> leaks) {
    String message = leaks.stream().map(Problem::message).collect(Collectors.joining("\n"));
    var frame = new LabelFrame(leaks.getFirst().call(), () -> HostAccount.of(message, run.trace()));
    return atFault(run, frame, HostCheck.LEAK, message, leaks.getFirst());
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
    return new HostStop(run, frame, null, MotionEnd.of(Reason.PAUSE, note));
  }

  /** Just after a call of the past has done its work. */
  static HostStop atPastCall(Run run, Entry entry, MotionEnd end) {
    var frame = new LabelFrame(entry.origin().call(), () -> QueuedCommand.describe(entry) + "\n");
    var stop = new HostStop(run, frame, null, end);
    stop.setCaller(entry.origin().stack());
    return stop;
  }

  /** The same stop, when a motion has come back to it, with the reason if that has failed. */
  HostStop again(@Nullable String why) {
    var stop = new HostStop(run, frame, fault, why == null ? end : end.because(why));
    stop.setCaller(caller());
    return stop;
  }

  @Override
  public boolean isPast() {
    return run.position().isInThePast();
  }

  @Override
  public Optional<Fault> fault() {
    return Optional.ofNullable(fault);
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
            || motion instanceof Motion.ToBookmark
            || (RemainingMotion.of(motion).isPresent() && run.position().launchCount() > 0);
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
