package cldb.platform.report;

import cldb.engine.fault.Check;
import java.util.Optional;

/** What a CI service shows about a kind of finding. */
final class Rules {
  private Rules() {}

  static String summary(String kind) {
    return AllChecks.byId(kind).map(Check::description).orElse("Compiler message");
  }

  static String description(String kind) {
    return summary(kind)
        + ". "
        + switch (kind) {
          case "out-of-bounds" -> "A device reads or overwrites other data there, or crashes.";
          case "null-pointer" -> "Most devices crash, and the context is lost.";
          case "misaligned" -> "Some devices crash, and others access the wrong bytes.";
          case "read-only" -> "A device may drop the write, or read stale data.";
          case "division-by-zero" -> "The result differs between devices.";
          case "barrier-divergence" -> "A device may hang, or let work-items pass too early.";
          case "inactive-lane" -> "On a device the value is undefined, or the wait never ends.";
          case "data-race" -> "The result depends on the order in which they run.";
          case "same-value-race" ->
              "It is harmless on most devices, but OpenCL leaves it undefined.";
          case "uninitialized" -> "On a device it holds whatever was there before.";
          case "nan" -> "It spreads to every result that is computed from it.";
          case "overflow" -> "A compiler may assume that it never happens.";
          case "portability" -> "Another device may refuse it, or give another result.";
          case "api-error" -> "The call returned an error code, and did not do its work.";
          case "leak" -> "It holds its memory until the process ends.";
          default -> "The program does not build.";
        };
  }

  static String help(String kind) {
    Optional<Check> check = AllChecks.byId(kind);
    if (check.isEmpty()) {
      return "'cldb check FILE.cl' shows the message with its source line and notes.";
    }
    return check.get() instanceof HostCheck
        ? "'cldb exec --trace FILE' lists the host's calls. '--no-check %s' turns this check off."
            .formatted(kind)
        : ("'cldb debug --check %1$s' stops where it happens. If it is intended, put the comment"
                + " '// cldb: ignore %1$s' on its line.")
            .formatted(kind);
  }
}
