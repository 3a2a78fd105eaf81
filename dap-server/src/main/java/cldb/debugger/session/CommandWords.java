package cldb.debugger.session;

import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for the commands of a run. */
final class CommandWords {
  private CommandWords() {}

  /** Those that say something, each on a line. */
  static String join(String... remarks) {
    return Stream.of(remarks).filter(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
  }

  /** The call, with the host's line if that is known. */
  private static String call(Entry entry) {
    return entry.origin().call()
        + entry.origin().stack().line().map(line -> " in " + line).orElse("");
  }

  static String copy(Entry entry) {
    var copy = (LoggedCommand.Copy) entry.command();
    return "copied from %s to %s by %s".formatted(name(copy.from()), name(copy.to()), call(entry));
  }

  private static String name(Area area) {
    return area.memory().name();
  }
}
