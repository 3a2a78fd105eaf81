package cldb.debugger.session;

import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The launches and transfers of a run, one to a line. */
final class LaunchList {
  private LaunchList() {}

  /** The entry with the index {@code current} is marked. */
  static List<String> of(List<Entry> entries, long current) {
    return entries.stream()
        .flatMap(
            entry ->
                describe(entry)
                    .map(
                        text ->
                            (entry.index() == current ? "* " : "  ")
                                + text
                                + entry
                                    .origin()
                                    .stack()
                                    .line()
                                    .map(line -> ", at " + line.place())
                                    .orElse(""))
                    .stream())
        .toList();
  }

  private static Optional<String> describe(Entry entry) {
    String call = "  " + entry.origin().call() + ": ";
    return Optional.ofNullable(
        switch (entry.command()) {
          case LoggedCommand.Launch launch -> describe(launch);
          case LoggedCommand.Write write -> call + bytes(write.to()) + " to " + place(write.to());
          case LoggedCommand.Read read -> call + bytes(read.from()) + " from " + place(read.from());
          case LoggedCommand.Fill fill -> call + bytes(fill.to()) + " of " + place(fill.to());
          case LoggedCommand.Copy(Area from, Area to) ->
              call + bytes(from) + " from " + place(from) + " to " + place(to);
          default -> null;
        });
  }

  private static String describe(LoggedCommand.Launch launch) {
    return "launch %d: %s(%s), @nth %d, %s work-items%s"
        .formatted(
            launch.number(),
            launch.kernelName(),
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
