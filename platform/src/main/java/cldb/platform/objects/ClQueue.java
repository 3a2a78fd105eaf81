package cldb.platform.objects;

import cldb.platform.hazards.Clock;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.QueueFlags;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A {@code cl_command_queue}. The {@link Scheduler}'s lock guards its commands. */
public final class ClQueue extends ClObject {

  final SequencedSet<ClEvent> unfinished = new LinkedHashSet<>();

  /** The command that every later one waits for. */
  @Nullable ClEvent fence;

  /** The latest command that waits for all before it, in a queue that is out of order. */
  @Nullable ClEvent gatherer;

  /** Its commands that have ended, and all that came before those. */
  Clock ended = Clock.START;

  private final long[] properties;
  private final AtomicReference<@Nullable ErrorCode> lateError = new AtomicReference<>();
  private volatile long flags;

  /** A queue; {@code properties} is the list that the host gave, if it gave one. */
  public ClQueue(ClContext context, long flags, long[] properties) {
    super("queue", context);
    this.flags = flags;
    this.properties = properties.clone();
    context.device().checks().queueMade((flags & QueueFlags.OUT_OF_ORDER) == 0);
  }

  /** Its {@code cl_command_queue_properties}. */
  public long flags() {
    return flags;
  }

  /** Changes them, as OpenCL 1.0 could. */
  public void setFlags(long changed) {
    flags = changed;
    context().device().checks().queueMade((flags & QueueFlags.OUT_OF_ORDER) == 0);
  }

  /** The list that the host gave, with its final 0. */
  public long[] properties() {
    return properties.clone();
  }

  /** Fails once for a command that failed unseen, so that its results are not taken for good. */
  public void raiseLateError() {
    ErrorCode error = lateError.getAndSet(null);
    if (error != null) {
      throw error.quietly();
    }
  }

  /** Notes that a command has failed after its call had returned. */
  public void failedLate(ErrorCode error) {
    lateError.set(error);
  }

  @Override
  public void describe(Map<String, String> description) {
    description.put("order", (flags & QueueFlags.OUT_OF_ORDER) == 0 ? "in order" : "out of order");
    description.put("profiling", (flags & QueueFlags.PROFILING) == 0 ? "off" : "on");
    description.put("unfinished commands", "" + context().device().scheduler().unfinished(this));
  }
}
