package cldb.debugger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hops by which {@link Motion.Origin} has followed a value back, latest first.
 *
 * @param conclusion how the way ends
 * @param end the host's call in which it ends, if it does
 */
public record Way(String value, List<Hop> hops, String conclusion, @Nullable Bookmark end) {
  /** Of a long way, the text has so many hops at each end. */
  private static final int HOPS_AT_AN_END = 12;

  /**
   * A statement or a copy that passed the value on.
   *
   * @param where a statement's launch, work-item and line; empty for a copy
   */
  public record Hop(String what, String where, Bookmark bookmark) {
    public String text() {
      return where.isEmpty() ? what : where + ": " + what;
    }
  }

  /** The list of hops, and below it the conclusion. */
  public String text() {
    if (hops.isEmpty()) {
      return conclusion;
    }
    var lines = new ArrayList<>(hops.stream().map(hop -> "  " + hop.text()).toList());
    int omitted = lines.size() - 2 * HOPS_AT_AN_END;
    if (omitted > 1) {
      List<String> middle = lines.subList(HOPS_AT_AN_END, HOPS_AT_AN_END + omitted);
      middle.clear();
      middle.add("  ... " + omitted + " more hops");
    }
    return "the way of %s, latest first:\n%s\n%s"
        .formatted(value, String.join("\n", lines), conclusion);
  }
}
