package cldb.platform.hazards;

import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.Origin;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A command as a report names it.
 *
 * @param kernel null unless it is a launch
 */
record ReportedCommand(Origin origin, @Nullable String kernel, long launch) {
  static ReportedCommand of(Entry entry) {
    return entry.command() instanceof LoggedCommand.Launch launch
        ? new ReportedCommand(entry.origin(), launch.kernelName(), launch.number())
        : new ReportedCommand(entry.origin(), null, 0);
  }

  private String name() {
    return kernel == null ? origin.call() : "kernel '" + kernel + "'";
  }

  /** With its launch and its queue. */
  String fullName() {
    Origin.Queued queued = origin.queued();
    return name()
        + (kernel == null ? "" : " (launch " + launch + ")")
        + (queued == null ? "" : " on " + queued.queue());
  }

  /** What all its turns in a loop of the host's have in common. Finding it reads debug info. */
  String site() {
    String verb = kernel == null ? " was called at " : " was enqueued at ";
    return name() + verb + origin.stack().place().orElse("an unknown place");
  }

  @SuppressWarnings("ReferenceEquality") // equal stacks are one object
  boolean repeats(ReportedCommand other) {
    return origin.stack() == other.origin.stack() && Objects.equals(kernel, other.kernel);
  }
}
