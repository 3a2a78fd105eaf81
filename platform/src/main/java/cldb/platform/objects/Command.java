package cldb.platform.objects;

import cldb.engine.CompileClock;
import cldb.platform.hazards.Clock;
import cldb.platform.hazards.Stamp;
import cldb.platform.spec.ClException;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.HostProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Work in a queue. It keeps its event and the objects that it uses alive until it has ended. */
public final class Command {
  final HostProcess host;
  final ClQueue queue;
  final List<ClEvent> waitList;

  /** How many events it still waits for. The scheduler's lock guards it. */
  int awaited;

  /** The commands that must come before it, as far as they have ended. The same lock guards it. */
  Clock after = Clock.START;

  private final ClEvent event;
  private final List<ClObject> used = new ArrayList<>();
  private final Consumer<Stamp> work;
  private volatile boolean staysOnDevice;
  private volatile @Nullable Consumer<ClException> lateFailure;
  private volatile @Nullable RuntimeException failure;

  /** A command that is not in its queue yet. */
  public Command(
      HostProcess host,
      ClQueue queue,
      CommandType type,
      List<ClEvent> waitList,
      List<? extends ClObject> uses,
      Consumer<Stamp> work) {
    this.host = host;
    this.queue = queue;
    this.waitList = waitList;
    this.work = work;
    String kernelName = null;
    try {
      for (ClObject object : uses) {
        object.hold();
        used.add(object);
        if (object instanceof ClKernel kernel) {
          kernelName = kernel.signature().name();
        }
      }
      event = new ClEvent(queue, type, kernelName);
    } catch (ClException e) {
      used.forEach(ClObject::letGo);
      throw e;
    }
    event.hold();
  }

  /** The event that shows its progress. */
  public ClEvent event() {
    return event;
  }

  /** Lets a launch take its place in the real device's queue, behind others that still run. */
  public void stayOnDevice() {
    staysOnDevice = true;
  }

  /** Names who hears of a failure if the command runs when its call has returned. */
  public void onLateFailure(Consumer<ClException> listener) {
    lateFailure = listener;
  }

  /** Why its own work failed, once it has ended. */
  public @Nullable RuntimeException failure() {
    return failure;
  }

  /** Does the work, and returns the final status. */
  int perform(Stamp stamp, boolean late) {
    try {
      for (ClEvent earlier : waitList) {
        if (earlier.status() < ClEvent.COMPLETE) {
          return ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.code();
        }
      }
      if (!staysOnDevice) {
        queue.context().awaitDevice();
      }
      event.advance(ClEvent.RUNNING);
      long compiling = CompileClock.nanoseconds();
      work.accept(stamp);
      event.startLater(CompileClock.nanoseconds() - compiling);
      return ClEvent.COMPLETE;
    } catch (RuntimeException | Error e) {
      ClException failed = ClException.from(e, "running a CL_COMMAND_" + event.type());
      failure =
          e instanceof BadPointerException bad ? bad : failed; // the call can name the pointer
      Consumer<ClException> listener = lateFailure;
      if (late && listener != null) {
        listener.accept(failed);
      }
      return failed.error().code();
    } finally {
      used.forEach(ClObject::letGo);
    }
  }
}
