package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Motion;
import cldb.debugger.StoppedLaunch;
import cldb.engine.fault.Fault;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stop outside any kernel: at a failed API call, or a pause while the host runs its own code. */
final class HostStop extends HeldStop {
  private final String place;
  private final @Nullable Fault fault;

  HostStop(Workspace workspace, String place, @Nullable Fault fault) {
    super(workspace);
    this.place = place;
    this.fault = fault;
  }

  @Override
  public Reason reason() {
    return fault == null ? Reason.PAUSE : Reason.FAULT;
  }

  @Override
  public Optional<String> note() {
    return fault == null
        ? Optional.of("no kernel is running; the host's next launch will wait")
        : Optional.empty();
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
    if (!motion.equals(Motion.Simple.CONTINUE) && !Run.goesOnInNextLaunch(motion)) {
      throw noLaunch();
    }
  }

  @Override
  List<CallFrame> framesOf(DebugThread thread) {
    return List.of(new LabelFrame(thread.workItem() == null ? place : "(not running)"));
  }

  private static DebugException noLaunch() {
    return new DebugException(
        "this stop is in the host, between launches; step to get into the next one");
  }
}
