package cldb.platform.compare;

import cldb.platform.log.PendingLaunch;
import cldb.platform.spec.Words;

/**
 * How a comparison of whole runs came out.
 *
 * @param text whole lines for the user
 */
public record RunVerdict(boolean agrees, String text) {
  static RunVerdict differs(String text) {
    return new RunVerdict(false, text);
  }

  /** Such as {@code launch 7 (kernel 'blur', at host.c:12)}. */
  static String name(PendingLaunch launch) {
    return "launch %d (kernel '%s'%s)"
        .formatted(
            launch.number(),
            launch.kernelName(),
            launch.origin().stack().place().map(place -> ", at " + place).orElse(""));
  }

  static String launches(long count) {
    return count == 1 ? "1 launch" : count + " launches";
  }

  static String roundingNote(long floats) {
    return floats == 0
        ? ""
        : "Rounding that OpenCL allows explains the gaps in %s.\n"
            .formatted(Words.count(floats, "float"));
  }
}
