package cldb.debugger;

import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A launch or a transfer of a run.
 *
 * @param isCurrent whether the run stands in it
 */
public record QueuedCommand(
    Entry entry, boolean isCurrent, Bookmark bookmark, List<Found> findings) {
  /** A finding of this command, and where in it that is first met. */
  public record Found(RunFinding finding, Bookmark bookmark) {}

  /** Whether an entry of the log is a launch or a transfer. */
  public static boolean isListed(Entry entry) {
    return switch (entry.command()) {
      case LoggedCommand.Launch _,
          LoggedCommand.Write _,
          LoggedCommand.Read _,
          LoggedCommand.Fill _,
          LoggedCommand.Copy _ ->
          true;
      default -> false;
    };
  }

  /** An entry that {@link #isListed} in one line, with the host's. */
  public static String describe(Entry entry) {
    String head =
        entry.command() instanceof LoggedCommand.Launch launch
            ? "launch %d: %s".formatted(launch.number(), launch.kernelName())
            : entry.origin().call() + ": ";
    return head + detailsOf(entry) + entry.origin().stack().place().map(", at "::concat).orElse("");
  }

  /** Its number among the launches, if it is one. */
  public OptionalLong launch() {
    return entry.command() instanceof LoggedCommand.Launch launch
        ? OptionalLong.of(launch.number())
        : OptionalLong.empty();
  }

  /** The name of its kernel, or of its API call. */
  public String name() {
    return entry.command() instanceof LoggedCommand.Launch launch
        ? launch.kernelName()
        : entry.origin().call();
  }

  /** A launch's arguments and size, or a transfer's bytes. */
  public String details() {
    return detailsOf(entry);
  }

  /** All of it in one line. */
  public String text() {
    return describe(entry)
        + findings.stream()
            .map(found -> " [" + found.finding().summary() + "]")
            .collect(Collectors.joining());
  }

  /** Whether its line holds a text, in any letter case. */
  public boolean holds(String wanted) {
    return wanted.isEmpty()
        || text().toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT));
  }

  private static String detailsOf(Entry entry) {
    return switch (entry.command()) {
      case LoggedCommand.Launch launch -> detailsOf(launch);
      case LoggedCommand.Write write -> bytes(write.to()) + " to " + place(write.to());
      case LoggedCommand.Read read -> bytes(read.from()) + " from " + place(read.from());
      case LoggedCommand.Fill fill -> bytes(fill.to()) + " of " + place(fill.to());
      case LoggedCommand.Copy(Area from, Area to) ->
          bytes(from) + " from " + place(from) + " to " + place(to);
      default -> throw new IllegalArgumentException(entry + " is no launch or transfer");
    };
  }

  private static String detailsOf(LoggedCommand.Launch launch) {
    return "(%s), @nth %d, %s work-items%s"
        .formatted(
            IntStream.range(0, launch.arguments().size())
                .mapToObj(index -> launch.memoryAt(index).map(it -> it.memory().name()).orElse("_"))
                .collect(Collectors.joining(", ")),
            launch.nth(),
            Arrays.stream(launch.range().global())
                .mapToObj(Long::toString)
                .collect(Collectors.joining(" x ")),
            launch.side() == LoggedCommand.Side.DEVICE ? ", on the device" : "");
  }

  private static String bytes(Area area) {
    return Words.bytes(area.region().size());
  }

  private static String place(Area area) {
    long start = area.region().start();
    return area.memory().name() + (start == 0 ? "" : " + " + start);
  }
}
