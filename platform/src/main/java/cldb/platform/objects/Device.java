package cldb.platform.objects;

import cldb.engine.memory.AllocationIds;
import cldb.engine.schedule.Schedule;
import cldb.frontend.profile.Profile;
import cldb.platform.executor.RealDevice;
import cldb.platform.hazards.CommandChecks;
import cldb.platform.trace.Problem;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The platform's one device, which every process of a host shares. */
public final class Device {
  private final @Nullable RealDevice real;
  private final Profile profile;
  private final ApiListener listener;
  private final Scheduler scheduler;
  private final Launches launches;
  private final CommandChecks checks;
  private final Queue<DeviceQueue> idleQueues = new ConcurrentLinkedQueue<>();
  private final AllocationIds ids = new AllocationIds();
  private final Map<String, Long> serials = new ConcurrentHashMap<>();

  /** The engine, with a real device beside it or none. */
  public Device(
      @Nullable RealDevice real,
      Profile profile,
      ApiListener listener,
      Consumer<Problem> problems) {
    this.real = real;
    this.profile = profile;
    this.scheduler = new Scheduler(profile.chaos());
    this.listener = listener;
    if (real != null) {
      idleQueues.add(new DeviceQueue(real));
    }
    this.launches = new Launches(listener);
    this.checks =
        new CommandChecks(
            listener::depthOf, listener::hasReplaced, problems, scheduler::knownToHost);
  }

  /** The real device whose limits and compiler the host sees. */
  public @Nullable RealDevice real() {
    return real;
  }

  /** A new context's way to the real device, if there is one. */
  @Nullable DeviceQueue takeQueue() {
    if (real == null) {
      return null;
    }
    if (listener.launching() == ApiListener.Launching.ONE_AT_A_TIME) {
      return new DeviceQueue(real);
    }
    DeviceQueue idle = idleQueues.poll();
    return idle != null ? idle : new DeviceQueue(real.withOwnContext());
  }

  void giveBack(DeviceQueue queue) {
    if (listener.launching() != ApiListener.Launching.ONE_AT_A_TIME && queue.isReusable()) {
      idleQueues.add(queue);
    }
  }

  /** What programs are compiled for. Beside a real device, that device may take its place. */
  public Profile profile() {
    return profile;
  }

  /** Who runs the launches and hears of problems. */
  public ApiListener listener() {
    return listener;
  }

  /** What runs the commands. */
  public Scheduler scheduler() {
    return scheduler;
  }

  /** What looks for mistakes between commands. */
  public CommandChecks checks() {
    return checks;
  }

  /** What runs the kernels. */
  public Launches launches() {
    return launches;
  }

  /** What the pointers of all launches mean. */
  public AllocationIds ids() {
    return ids;
  }

  /** Under chaos, the seed of what the next buffer or image holds at first. */
  OptionalLong nextGarbage() {
    OptionalLong chaos = profile.chaos();
    return chaos.isEmpty()
        ? chaos
        : OptionalLong.of(Schedule.seedFor(chaos.getAsLong(), nextSerial("garbage")));
  }

  long nextSerial(String kind) {
    return serials.merge(kind, 1L, Long::sum);
  }
}
