package cldb.platform.objects;

import cldb.platform.hazards.Clock;
import cldb.platform.spec.CommandType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A {@code cl_event}. Its status only falls, and only the {@link Scheduler} changes it. */
public final class ClEvent extends ClObject {
  /** {@code CL_COMPLETE}; a status below it is an error code. */
  public static final int COMPLETE = 0;

  /** {@code CL_RUNNING}. */
  public static final int RUNNING = 1;

  /** {@code CL_SUBMITTED}. */
  public static final int SUBMITTED = 2;

  /** {@code CL_QUEUED}. */
  public static final int QUEUED = 3;

  private static final List<String> STATUSES =
      List.of("complete", "running", "submitted", "queued");

  private record Watcher(int status, IntConsumer action) {}

  /** The commands that wait for this event. The scheduler's lock guards them. */
  final List<Command> dependents = new ArrayList<>(0);

  /** What has ended when it has. It is set before the status says so. */
  volatile Clock clock = Clock.START;

  private final @Nullable ClQueue queue;
  private final CommandType type;
  private final @Nullable String kernelName;
  private final long[] times = new long[QUEUED + 1];
  private final List<Watcher> watchers = new ArrayList<>(0);
  private volatile int status;

  /** A user event. */
  public ClEvent(ClContext context) {
    super("event", context);
    queue = null;
    type = CommandType.USER;
    kernelName = null;
    status = SUBMITTED;
  }

  ClEvent(ClQueue queue, CommandType type, @Nullable String kernelName) {
    super("event", queue);
    this.queue = queue;
    this.type = type;
    this.kernelName = kernelName;
    status = QUEUED;
    times[QUEUED] = System.nanoTime();
  }

  /** The queue of its command; a user event has none. */
  public @Nullable ClQueue queue() {
    return queue;
  }

  /** The kind of its command. */
  public CommandType type() {
    return type;
  }

  /** The kernel that its command launches, if it launches one. */
  Optional<String> kernelName() {
    return Optional.ofNullable(kernelName);
  }

  /** One of the four statuses, or an error code. */
  public int status() {

    return status;
  }

  /** Whether it is complete or has failed. */
  boolean hasEnded() {
    return status <= COMPLETE;
  }

  /** When a complete event reached a status, in nanoseconds. */
  public long timeOf(int reached) {
    return times[reached];
  }

  /**
   * Runs an action, which must not block, when the event has reached a status. The action is given
   * that status or the error code, and then a way to let the event go.
   */
  public void watch(int awaited, Callback callback) {
    hold();
    Watcher watcher = new Watcher(awaited, reached -> callback.call(reached, this::letGo));
    synchronized (watchers) {
      watchers.add(watcher);
      callWatchers();
    }
    context().device().scheduler().expect(this);
  }

  /** What is done when an event reaches a status. */
  public interface Callback {
    /** The event stays alive until {@code done} is run. */
    void call(int status, Runnable done);
  }

  /** Takes so many nanoseconds out of the time that its command has run. */
  void startLater(long nanoseconds) {
    times[RUNNING] += nanoseconds;
  }

  void advance(int reached) {
    times[Math.max(reached, COMPLETE)] = System.nanoTime();
    synchronized (watchers) {
      status = reached;
      callWatchers();
    }
  }

  private void callWatchers() {
    for (int i = 0; i < watchers.size(); i++) {
      if (status <= watchers.get(i).status) {
        Watcher due = watchers.remove(i--);
        due.action.accept(status < COMPLETE ? status : due.status);
      }
    }
  }

  @Override
  public void describe(Map<String, String> description) {
    int now = status;
    description.put("command", "CL_COMMAND_" + type);
    kernelName().ifPresent(name -> description.put("kernel", name));
    description.put("status", now < COMPLETE ? "failed with " + now : STATUSES.get(now));
  }
}
